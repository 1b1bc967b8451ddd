//! The sum of a fight's attacks, and how they turned out.

use std::collections::BTreeMap;

use enemy_attacks_core::fight::{Answer, Happening};
use enemy_attacks_core::sandbox::Logged;
use serde::Serialize;

use crate::commands::rounded;
use crate::console::{Console, Outcome};

#[derive(Default, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    all: Tally,
    first_hit: Option<f64>,
    /// A summoned enemy's attack has that enemy's id before it.
    by_attack: BTreeMap<String, Tally>,
    summons: u64,
    /// When the enemy died.
    killed: Option<f64>,
}

#[derive(Default, Serialize)]
struct Tally {
    attacks: u64,
    hits: u64,
    dodges: u64,
    damage: i64,
    /// Those of its `attacks` that followed another.
    follow_ups: u64,
    blocks: u64,
    parries: u64,
}

/// What the sandbox's log does not itself say of one of its lines.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The id of the summoned enemy whose line it is, and which of the summons that is.
    pub summoned: Option<(&'a str, usize)>,
    /// How a contact was answered.
    pub answer: Option<Answer>,
    /// The place in its combo of an attack that starts.
    pub combo: u8,
}

impl Summary {
    pub fn add(&mut self, logged: &Logged, context: Context) {
        let (plan, damage) = match &logged.event.what {
            Happening::AttackStarted(plan) => (plan, 0),
            Happening::Contact(contact) => (&contact.plan, contact.damage),
            Happening::Died if context.summoned.is_none() => {
                return self.killed = Some(rounded(logged.time));
            }
            _ => return,
        };
        let owner = context.summoned.map(|(id, _)| format!("{id}: ")).unwrap_or_default();
        for tally in [&mut self.all, self.by_attack.entry(owner + &plan.attack().id).or_default()] {
            match context.answer {
                None => {
                    tally.attacks += 1;
                    tally.follow_ups += u64::from(context.combo > 1);
                }
                Some(Answer::Hit) => {
                    tally.hits += 1;
                    tally.damage = tally.damage.saturating_add(damage);
                    self.first_hit.get_or_insert(rounded(logged.time));
                }
                Some(Answer::Blocked) => tally.blocks += 1,
                Some(Answer::Parried) => tally.parries += 1,
                Some(_) => tally.dodges += 1,
            }
        }
    }

    pub fn add_summons(&mut self) {
        self.summons += 1;
    }

    pub fn print(&self, seconds: f64, console: &mut Console) -> Outcome {
        type Column = (&'static str, fn(&Tally) -> u64);
        let rare: [Column; 3] = [
            ("blocks", |it| it.blocks),
            ("parries", |it| it.parries),
            ("follow-ups", |it| it.follow_ups),
        ];
        let rare: Vec<_> = rare.into_iter().filter(|(_, of)| of(&self.all) > 0).collect();
        let row = |tally: &Tally| {
            let Tally { attacks, hits, dodges, damage, .. } = tally;
            let rest = rare.iter().map(|(name, of)| format!(" {:1$}", of(tally), name.len()));
            format!("{attacks:7} {hits:6} {dodges:6} {damage:7}{}", rest.collect::<String>())
        };
        let names: String = rare.iter().map(|(name, _)| format!(" {name}")).collect();
        console.line(format_args!("attacks   hits dodges  damage{names}"))?;
        for (attack, tally) in &self.by_attack {
            console.line(format_args!("{}  {attack}", row(tally)))?;
        }
        console.line(format_args!("{}  in all, over {seconds} s", row(&self.all)))?;
        match self.first_hit {
            Some(time) => console.line(format_args!(
                "The first hit lands at {time:.3} s, and the player takes {:.2} damage a second.",
                self.all.damage as f64 / seconds
            ))?,
            None => console.line("No hit lands.")?,
        }
        self.killed.map_or(Ok(()), |at| console.line(format_args!("The enemy dies at {at:.3} s.")))
    }
}

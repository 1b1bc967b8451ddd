//! The numbers of a table that may open a trap, and how each is changed step by step.

use enemy_attacks_core::fairness::Named;
use enemy_attacks_core::json::{Document, Path};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::{Attack, Kind, Table, TechniqueShape};

use crate::commands::rounded;

/// A step adds this to a time or a fraction, or takes this share off a size, a speed or a count.
const STEP: f64 = 0.05;
pub const MOST_STEPS: u32 = 40;
/// What is lessened keeps at least a quarter of its value. With less it is no longer that attack.
const MOST_STEPS_DOWN: u32 = 15;
/// Entries extend each other at most this deep.
const LONGEST_LINEAGE: usize = 64;

#[derive(Clone, PartialEq)]
pub struct Knob {
    /// `None` is the director's `max_attackers`.
    pub path: Option<Path>,
    pub value: f64,
    turn: Turn,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    UpTo(f64),
    Down,
    Fewer,
}

impl Knob {
    /// For a pack of which so many may attack at once.
    pub fn of_attackers(count: u32) -> Self {
        Self { path: None, value: count.into(), turn: Turn::Fewer }
    }

    /// Its value after `steps`. `None` if that is out of its range, or is what the step before gave.
    pub fn after(&self, steps: u32) -> Option<f64> {
        let at = |steps: u32| match self.turn {
            Turn::UpTo(most) => rounded(self.value + STEP * f64::from(steps)).min(most),
            Turn::Down => (self.value * (1.0 - STEP * f64::from(steps)) * 100.0).round() / 100.0,
            Turn::Fewer => rounded(self.value * (1.0 - STEP * f64::from(steps))).ceil(),
        };
        let is_in_range = matches!(self.turn, Turn::UpTo(_)) || steps <= MOST_STEPS_DOWN;
        Some(at(steps)).filter(|&value| is_in_range && value != at(steps - 1) && value > 0.0)
    }
}

/// Where the knobs of attacks are in a file.
pub struct Knobs<'a> {
    pub document: &'a Document,
    pub table: &'a Table,
    pub is_of_bosses: bool,
}

impl Knobs<'_> {
    /// Those of the attack `named` of `kit`, in an exchange of `attacks`.
    pub fn of(&self, kit: &Kit, named: &Named, attacks: &[Named]) -> Vec<Knob> {
        let Some(plan) = kit.plans().iter().find(|plan| plan.attack().id == named.attack) else {
            return self.of_touch(kit).into_iter().collect();
        };
        let (attack, root) = (plan.attack(), Path::root());
        let comes = |id: &str| attacks.iter().any(|it| it.enemy == named.enemy && it.attack == id);
        let leads =
            |it: &Attack| comes(&it.id) && it.next.iter().any(|next| next.attack == attack.id);
        let is_sudden = kit.entry().attacks.iter().any(leads) && !plan.warns_as_follow_up();
        let hold = attack.telegraph_hold.unwrap_or(kit.entry().fsm.telegraph_hold);

        let mut own = Vec::new();
        if !self.is_of_bosses && attack.is_attack() {
            let hold = if is_sudden { 0.0 } else { hold };
            own.push((root.clone(), "telegraph_hold", hold, Turn::UpTo(f64::INFINITY)));
        }
        for next in attack.next.iter().filter(|next| comes(&next.attack)) {
            let path = root.key("next").index(next.row);
            own.extend(next.at_frac.map(|at| (path, "at_frac", at, Turn::UpTo(1.0))));
        }
        if attack.kind != Kind::Charge && (attack.kind != Kind::None || self.is_of_bosses) {
            let latest = Turn::UpTo(attack.damage_end_frac.max(attack.windup_frac));
            own.push((root.clone(), "windup_frac", attack.windup_frac, latest));
        }
        own.push((root.clone(), "hit_reach", attack.hit_reach, Turn::Down));
        if matches!(attack.kind, Kind::MeleeArc | Kind::Charge) {
            own.push((root.clone(), "hit_half_angle_deg", attack.hit_half_angle_deg, Turn::Down));
        }
        if attack.kind == Kind::Projectile && !self.is_of_bosses {
            own.push((root.clone(), "projectile_speed", attack.projectile_speed, Turn::Down));
        }
        for (event, hit) in attack.events.iter().filter_map(|it| Some((it, it.verbs.hit.as_ref()?)))
        {
            let path = root.key("events").index(event.row).key("hit");
            let sizes = [
                ("reach", hit.reach),
                ("half_angle_deg", hit.half_angle_deg),
                ("width", hit.width),
            ];
            own.extend(
                sizes
                    .into_iter()
                    .filter_map(|(key, it)| Some((path.clone(), key, it?, Turn::Down))),
            );
        }

        let rows = self.rows(named);
        let knob = |(inner, key, value, turn): (Path, &str, f64, Turn)| {
            let within =
                |row: &Path| row.steps().iter().chain(inner.steps()).cloned().collect::<Path>();
            let place = rows.iter().map(within).find(|place| self.document.get(place).is_some())?;
            Some(Knob { path: Some(place.key(key)), value, turn })
        };
        let mut knobs: Vec<_> = own.into_iter().filter_map(knob).collect();
        if rows.is_empty() && !self.is_of_bosses {
            let path = Some(self.entry(&named.enemy).key("fsm").key("telegraph_hold"));
            knobs.push(Knob { path, value: hold, turn: Turn::UpTo(f64::INFINITY) });
        }
        knobs.extend(self.of_techniques(attack));
        knobs
    }

    /// A touch is the one hit that is no row.
    fn of_touch(&self, kit: &Kit) -> Option<Knob> {
        let path = Some(self.entry(&kit.stats().id).key("touch_interval"));
        let value = kit.entry().traits.touch_interval?;
        Some(Knob { path, value, turn: Turn::UpTo(f64::INFINITY) })
    }

    /// Only of those that the file writes.
    fn of_techniques(&self, attack: &Attack) -> Vec<Knob> {
        let cast = attack.events.iter().filter_map(|event| Some(&event.verbs.cast.as_ref()?.0));
        let then = |name: &&String| self.table.techniques.get(*name)?.then.as_ref();
        let names =
            attack.tech.iter().chain(cast).flat_map(|it| std::iter::successors(Some(it), then));
        let mut knobs = Vec::new();
        for (name, technique) in names.filter_map(|it| self.table.techniques.get_key_value(it)) {
            let path = Path::root().key("techniques").key(name);
            let moves =
                matches!(technique.shape, TechniqueShape::Bolts | TechniqueShape::Shockwave);
            let endless = Turn::UpTo(f64::INFINITY);
            let all = [
                Some(("bolts", technique.bolts.into(), Turn::Fewer)),
                Some(("waves", technique.waves.into(), Turn::Fewer)),
                (technique.waves > 1).then_some((
                    "wave_interval",
                    technique.wave_interval,
                    endless,
                )),
                moves.then_some(("speed", technique.speed, Turn::Down)),
                Some(("radius", technique.radius, Turn::Down)),
                Some(("delay", technique.warning(), endless)),
            ];
            let written = all.into_iter().flatten().filter(|_| self.document.get(&path).is_some());
            knobs.extend(written.map(|(key, value, turn)| Knob {
                path: Some(path.key(key)),
                value,
                turn,
            }));
        }
        knobs
    }

    /// The rows that write an attack: in the enemy's own entry, and then in those that it extends.
    fn rows(&self, named: &Named) -> Vec<Path> {
        let parent = |id: &String| {
            Some(self.document.get(&self.entry(id).key("extends"))?.as_str()?.to_owned())
        };
        let row = |id: String| {
            let entry = self.table.enemies.get(&id)?;
            let index =
                entry.rows.get(entry.attacks.iter().position(|it| it.id == named.attack)?)?;
            Some(self.entry(&id).key("attacks").index(*index))
                .filter(|it| self.document.get(it).is_some())
        };
        let lineage = std::iter::successors(Some(named.enemy.clone()), parent);
        lineage.take(LONGEST_LINEAGE).filter_map(row).collect()
    }

    fn entry(&self, id: &str) -> Path {
        Path::root().key(if self.is_of_bosses { "bosses" } else { "enemies" }).key(id)
    }
}

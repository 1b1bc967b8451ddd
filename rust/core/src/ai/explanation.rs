//! What an enemy has decided, in words. Nothing is decided here: it asks what the gate asks.

use super::gate::{CLEAR, Hold};
use super::lookout::Unseen;
use super::{Activity, Agent};
use crate::attack::{Band, TargetId};
use crate::combat::State;
use crate::kit::{MoveId, Test};

/// Why an enemy does what it does, from [`Fight::explain`](crate::fight::Fight::explain).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Whom it is after, or while it is idle the foe that it would notice first.
    pub target: Option<TargetId>,
    /// What it makes of that one, such as `3.2 m away, not noticed: behind a wall`.
    pub about_target: String,
    /// One for each of its attacks, in order.
    pub attacks: Vec<AttackReason>,
}

/// What holds one attack back.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AttackReason {
    /// The attack's `id`.
    pub id: String,
    /// `band`, `cooldown`, `condition`, `turn`, `line` or `state`. It is `ready` if nothing does, and
    /// `playing` during the attack.
    pub cause: &'static str,
    /// The same for a person, with its numbers.
    pub text: String,
}

type Reason = (&'static str, String);

impl Agent<'_> {
    pub fn explain(&self) -> Explanation {
        let minds_walls = self.kit.minds_walls() && self.state() == State::Chasing;
        let lines = if minds_walls { self.mind.senses.known_lines() } else { CLEAR };
        let attacks = self.kit.plans().iter().enumerate().map(|(place, plan)| {
            let (cause, text) = self.reason(place, self.band_or_hold(place, true, lines));
            AttackReason { id: plan.attack().id.clone(), cause, text }
        });
        Explanation {
            target: self
                .mind
                .senses
                .target()
                .filter(|_| self.sight().is_some() && self.can_be_harmed()),
            about_target: self.about_target(),
            attacks: attacks.collect(),
        }
    }

    fn about_target(&self) -> String {
        let sight = match self.sight() {
            _ if !self.can_be_harmed() => return format!("it is {}", self.doing()),
            None => {
                return "no living foe is in its target group, or in a faction that it fights"
                    .into();
            }
            Some(sight) => sight,
        };
        let range = self.kit.notice_range(self.world.settings.difficulty);
        let remark = match self.lookout().map(|it| it.unseen).unwrap_or_default() {
            _ if self.has_lost_sight() => {
                format!("out of sight, gives up in {:.1} s", self.memory_left().max(0.0))
            }
            _ if self.mind.target().is_none() && self.mind.is_asleep => {
                "not noticed: it sleeps".into()
            }
            _ if self.mind.senses.singled_out().is_some() && self.mind.target().is_some() => {
                "singled out".into()
            }
            _ if self.mind.target().is_some() => "its nearest foe".into(),
            _ if self.notices() => "about to be noticed".into(),
            _ if self.perceives(&sight) => "not noticed: beyond leash_range".into(),
            Unseen::TooFar => format!("not noticed: beyond {range:.1} m"),
            Unseen::OutsideCone => "not noticed: outside its cone of sight".into(),
            Unseen::BehindWall => "not noticed: behind a wall".into(),
        };
        format!("{:.1} m away, {remark}", sight.distance)
    }

    /// An attack's own hold comes first, then its band, and then what holds back them all.
    fn reason(&self, place: usize, band: Result<Band, Hold>) -> Reason {
        let playing =
            self.mind.attack().and_then(|it| self.kit.counterpart(self.run_kit(), it.id()));
        let distance = self.sight().filter(|_| self.mind.target().is_some()).map(|it| it.distance);
        match (band, distance, self.hold_on_all()) {
            _ if playing == Some(MoveId::Attack(place as u32)) => ("playing", "playing".into()),
            (_, _, Some(hold @ Hold::OutOfSight)) | (Err(hold), ..) => {
                self.hold_in_words(hold, place)
            }
            (Ok(band), Some(distance), hold)
                if !band.contains(distance) && hold != Some(Hold::NoTurn) =>
            {
                let side = if distance < band.min { "near" } else { "far" };
                ("band", format!("too {side} for its band, {:.1} to {:.1} m", band.min, band.max))
            }
            (.., Some(hold)) => self.hold_in_words(hold, place),
            _ if self.mind.run.is_some() => ("state", "it is in another move".into()),
            _ if self.mind.senses.is_going_round => ("line", "it must first go round".into()),
            _ => ("ready", "ready".into()),
        }
    }

    fn hold_in_words(&self, hold: Hold, place: usize) -> Reason {
        let left = |slot| self.me.cooldowns.end(slot) - self.now();
        match hold {
            Hold::Paused => ("state", "it is paused".into()),
            Hold::NotChasing => ("state", format!("it is {}", self.doing())),
            Hold::MayNotAttack => ("state", "can_attack is off".into()),
            Hold::FacingAway => ("state", "it turns to its target first".into()),
            Hold::OtherDrawn => ("state", "it closes in for another attack".into()),
            Hold::OutOfSight => ("line", "it has lost sight of its target".into()),
            Hold::Wall => ("line", "a wall is in the way".into()),
            Hold::SharedCooldown => {
                ("cooldown", format!("attack_cooldown, {:.1} s left", left(None)))
            }
            Hold::Cooldown => {
                ("cooldown", format!("its cooldown, {:.1} s left", left(Some(place))))
            }
            Hold::NoTurn => {
                let most = self.world.settings.max_attackers;
                ("turn", format!("waits for a turn: max_attackers is {most}"))
            }
            Hold::NotDrawn => ("condition", "no opener: something else must start it".into()),
            Hold::Gem => ("condition", "needs its gem".into()),
            Hold::Condition(test) => ("condition", format!("needs {}", self.test_in_words(test))),
        }
    }

    fn doing(&self) -> &'static str {
        match self.mind.activity {
            Activity::Dormant => "dormant",
            Activity::Led => "not autonomous",
            _ => self.mind.errand().map_or(self.state().name(), |errand| errand.name()),
        }
    }

    fn test_in_words(&self, test: Test) -> String {
        let between = |[least, most]: [f64; 2], unit| match most.is_finite() {
            true => format!("{least} to {most}{unit}"),
            false => format!("{least}{unit} or more"),
        };
        match test {
            Test::HealthAtMost(it) => format!("health at {:.0}% or less", it * 100.0),
            Test::HealthAbove(it) => format!("health above {:.0}%", it * 100.0),
            Test::Distance(span) => format!("the target {} away", between(span, " m")),
            Test::Bearing(span) => format!("the target {} off its facing", between(span, "°")),
            Test::Part { place, is_broken } => {
                let name = self.kit.entry().traits.parts.keys().nth(place).map_or("", |it| it);
                format!("its {name} {}", if is_broken { "broken" } else { "intact" })
            }
            Test::FewerInARow(most) => format!("another attack first: max_in_a_row is {most}"),
            Test::FewerUses(most) => format!("a use left: max_uses is {most}"),
            Test::CanSummon => {
                "a summons that is under its max_alive, and whose scene loads".into()
            }
            Test::HasDecoys(true) => "a decoy".into(),
            Test::HasDecoys(false) => "its decoys gone".into(),
            Test::Never => "another boss phase".into(),
            _ => "its `when` to hold".into(),
        }
    }
}

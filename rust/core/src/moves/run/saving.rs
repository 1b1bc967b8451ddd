//! A move that is under way, in a save.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Run;
use crate::attack::{Phase, Playhead, Timeline};
use crate::kit::{Action, Keys, Kit};
use crate::stored::{Checked, is_in_level, is_unit, require};

/// The first serial of a fight goes to no attack.
const NO_BLOWS: u64 = 1;

/// Only an attack has phases.
pub fn serialize<S: Serializer>(playhead: &Playhead, to: S) -> Result<S::Ok, S::Error> {
    (*playhead != Playhead::new(Timeline::default())).then_some(playhead).serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Playhead, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or(Playhead::new(Timeline::default())))
}

impl Run {
    /// An entrance's serial tells only when its enemy was added, which is to make no difference.
    pub fn save(&self, keys: &Keys, is_idle: bool) -> Option<Self> {
        let serial = if is_idle && !self.is_attack() { NO_BLOWS } else { self.serial };
        Some(Self { id: keys.of_move(self.id)?, serial, ..self.clone() })
    }

    /// `None` if the kit's move is gone, or has changed so that it cannot go on from here.
    pub fn load(self, kit: &Kit) -> Option<Self> {
        let run = Self { id: kit.keys().find_move(self.id)?, ..self };
        let (step, earlier) = run.playing(kit).steps.get(..=run.step.into())?.split_last()?;
        let done = step.beats.get(..run.beats_done.into())?;
        let mut beats = earlier.iter().flat_map(|step| &step.beats).chain(done).rev();
        let entered = beats
            .find_map(|it| if let Action::Enter(phase) = it.action { Some(phase) } else { None });
        let ends = run.length.is_finite() || step.seconds(0.0).is_infinite();
        (ends && entered.unwrap_or(Phase::Telegraph) == run.playhead.phase()).then_some(run)
    }

    pub fn check(&self) -> Checked {
        require(self.elapsed >= 0.0 && self.length >= 0.0, "a move lasts less than no time")?;
        require(is_unit(self.facing) && is_in_level(self.aim), "a move is aimed nowhere")?;
        require(
            self.forward.abs() < 1e7 && self.aim_depth.abs() < 1e7,
            "a move starts too far off",
        )?;
        self.playhead.check().and(self.travel.check())
    }
}

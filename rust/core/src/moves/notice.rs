use glam::DVec3;

use super::{Event, Happening};
use crate::attack::TargetId;
use crate::combat::{EnemyId, Health};
use crate::table::Color;
use crate::verbs::Summons;

/// Anything that a fight has to tell, from [`Fight::next_report`](crate::fight::Fight::next_report).
#[derive(Debug, Clone)]
pub enum Report {
    /// One that [`Fight::next_event`](crate::fight::Fight::next_event) gives too.
    Event(Event),
    /// One that it passes over, and whose it is.
    Notice(EnemyId, Notice),
}

/// What a [`Happening`] has no word for. [`Summon`](Self::Summon) wants an answer.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// Its health, or its maximum, has changed.
    HealthChanged {
        /// What it has now.
        health: i64,
        /// What it has when unhurt.
        max_health: i64,
    },
    /// It has blocked a hit.
    Guarded {
        /// What the hit was given as.
        damage: f64,
        /// The health that it lost all the same.
        taken: i64,
        /// Who dealt it.
        source: Option<TargetId>,
        /// The part that it struck.
        part: Option<String>,
    },
    /// It has taken up the fight, against this target.
    TargetNoticed(TargetId),
    /// It has given the fight up, and lives.
    TargetLost,
    /// Its poise is used up.
    PoiseBroken,
    /// This one of its parts has broken.
    PartBroken(String),
    /// It has gone into another boss phase.
    PhaseChanged {
        /// The id of the last.
        from: String,
        /// The id of this one.
        to: String,
    },
    /// Its new phase has another model, of this id.
    FormChanged(String),
    /// These are the colours of the gems that it now shows.
    GemsChanged(Vec<String>),
    /// Its attack has reached a `cue` event.
    Cue {
        /// The table's word.
        cue: String,
        /// Where the enemy is.
        position: DVec3,
    },
    /// It calls up one enemy.
    Summon(Summons),
    /// It has taken hold of a target. One [`LetGo`](Self::LetGo) follows.
    Grabbed(TargetId),
    /// It no longer holds that target.
    LetGo(TargetId),
    /// A burst or a mine with a radius of its own went off.
    Burst {
        /// The centre.
        position: DVec3,
        /// Metres to its rim.
        radius: f64,
        /// Its technique's colour.
        color: Color,
    },
    /// It has left something out, because the fight has as many as it may.
    LimitReached {
        /// `shots`, `hazards` or `summons`.
        what: &'static str,
        /// How many there may be.
        most: usize,
    },
}

impl Notice {
    pub(crate) fn health(health: Health) -> Self {
        Self::HealthChanged { health: health.points(), max_health: health.max() }
    }
}

impl Report {
    pub(crate) fn enemy(&self) -> EnemyId {
        let (Self::Event(Event { enemy, .. }) | Self::Notice(enemy, _)) = self;
        *enemy
    }

    /// Whether it is about `enemy`, and wants no answer.
    pub(crate) fn only_tells_of(&self, enemy: EnemyId) -> bool {
        match self {
            Self::Event(Event { what: Happening::Contact(_) | Happening::Cast(_), .. })
            | Self::Notice(_, Notice::Summon(_)) => false,
            Self::Event(Event { enemy: owner, .. }) | Self::Notice(owner, _) => *owner == enemy,
        }
    }
}

use std::sync::Arc;

use glam::DVec3;

use crate::attack::TargetId;
use crate::combat::{EnemyId, State};
use crate::kit::Plan;
use crate::table::Status;

/// Something that happened to an enemy, or to a shot of its. The enemy itself may be gone.
#[derive(Debug, Clone)]
pub struct Event {
    /// Whose it is.
    pub enemy: EnemyId,
    /// What it is.
    pub what: Happening,
}

impl Event {
    pub(crate) fn only_tells_of(&self, enemy: EnemyId) -> bool {
        self.enemy == enemy && !matches!(self.what, Happening::Contact(_) | Happening::Cast(_))
    }
}

/// What an [`Event`] tells. [`Contact`](Self::Contact) and [`Cast`](Self::Cast) want an answer.
#[derive(Debug, Clone)]
pub enum Happening {
    /// It went from the first state to the second.
    StateChanged(State, State),
    /// The telegraph began.
    AttackStarted(Arc<Plan>),
    /// Facing locked.
    StrikeStarted(Arc<Plan>),
    /// The attack can hit from now on.
    WindowOpened(Arc<Plan>),
    /// It no longer can, though its shots still may.
    WindowClosed(Arc<Plan>),
    /// Its last clip is over.
    AttackFinished(Arc<Plan>),
    /// It was broken off.
    AttackCancelled(Arc<Plan>),
    /// The attack touched a target. Answer with [`Fight::resolve`](crate::fight::Fight::resolve).
    Contact(Contact),
    /// A technique is about to be released. If the game delivers it instead, answer with
    /// [`Fight::withhold`](crate::fight::Fight::withhold).
    Cast(Cast),
    /// A shot left.
    ShotReleased {
        /// Its [`Shot::id`](super::Shot::id).
        shot: u64,
        /// From where.
        position: DVec3,
    },
    /// A shot is gone.
    ShotEnded {
        /// Its [`Shot::id`](super::Shot::id).
        shot: u64,
        /// Where.
        position: DVec3,
        /// Why.
        reason: ShotEnd,
    },
    /// A landing, a burst or an explosion went off, whether or not it touched anyone.
    Blast {
        /// The attack. Its `hit_reach` is the radius.
        plan: Arc<Plan>,
        /// The centre.
        position: DVec3,
    },
    /// It lost this much health.
    Damaged(i64),
    /// It died.
    Died,
    /// Its death clip is over.
    DeathFinished,
}

/// An attack touching a target. Whether that is a hit or a dodge is for the target to say.
#[derive(Debug, Clone)]
pub struct Contact {
    /// Who was touched.
    pub target: TargetId,
    /// By which attack.
    pub plan: Arc<Plan>,
    /// What a hit takes.
    pub damage: i64,
    /// Where the target was.
    pub position: DVec3,
    /// The level unit vector from the attacker to the target.
    pub direction: DVec3,
    pub(crate) inflicts_status: bool,
    /// The run that must still be going on. A shot or an explosion needs none.
    pub(crate) run: Option<u64>,
}

impl Contact {
    /// The push that a hit gives.
    pub fn knockback(&self) -> DVec3 {
        self.direction * self.plan.attack().knockback
    }

    /// The status that a hit inflicts, its chance having been rolled.
    pub fn status(&self) -> Option<&Status> {
        self.plan.status().filter(|_| self.inflicts_status)
    }
}

/// A technique at the moment of its release.
#[derive(Debug, Clone)]
pub struct Cast {
    /// The attack, whose `tech` names the technique and whose `hit_reach` is its range.
    pub plan: Arc<Plan>,
    /// Whom it is aimed at.
    pub target: Option<TargetId>,
    /// Where it leaves from.
    pub origin: DVec3,
    /// The locked facing.
    pub direction: DVec3,
    /// What a hit takes.
    pub damage: i64,
    pub(crate) run: u64,
}

/// Why a shot is gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShotEnd {
    /// It touched a target, who may have dodged it.
    Contact,
    /// It met the level.
    Wall,
    /// It flew as far as it could.
    Range,
    /// A lob came down.
    Landed,
    /// The part of the scene that it belonged to went away.
    Removed,
}

impl ShotEnd {
    /// The `reason` that `shot_ended` gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::Contact => "contact",
            Self::Wall => "wall",
            Self::Range => "range",
            Self::Landed => "landed",
            Self::Removed => "removed",
        }
    }
}

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::attack::TargetId;
use crate::combat::{Answer, EnemyId, State};
use crate::kit::{Plan, Source};
use crate::table::{Status, Technique};

/// Something that happened to an enemy, or to a shot of its. The enemy itself may be gone.
#[derive(Debug, Clone)]
pub struct Event {
    /// Whose it is.
    pub enemy: EnemyId,
    /// What it is.
    pub what: Happening,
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

impl Happening {
    /// The row whose progress it tells of.
    pub(super) fn row(&self) -> Option<&Plan> {
        match self {
            Self::AttackStarted(plan)
            | Self::StrikeStarted(plan)
            | Self::WindowOpened(plan)
            | Self::WindowClosed(plan)
            | Self::AttackFinished(plan)
            | Self::AttackCancelled(plan) => Some(plan),
            _ => None,
        }
    }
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
    /// The level unit vector along which a hit pushes.
    pub(crate) push: DVec3,
    pub(crate) source: Source,
    /// The run that must still be going on. A shot or an explosion needs none.
    pub(crate) run: Option<u64>,
}

impl Contact {
    /// The push that a hit gives.
    pub fn knockback(&self) -> DVec3 {
        let own = self.plan.hit_of(self.source).and_then(|hit| hit.knockback);
        self.push * own.unwrap_or(self.plan.attack().knockback)
    }

    /// Whether a hit knocks the target down.
    pub fn knockdown(&self) -> bool {
        self.plan
            .hit_of(self.source)
            .and_then(|hit| hit.knockdown)
            .unwrap_or(self.plan.attack().knockdown)
    }

    /// The technique that it is part of, and its name.
    pub fn technique(&self) -> Option<(&str, &Technique)> {
        self.plan.technique_of(self.source)
    }

    /// The place among the attack's events of the `hit` that it comes from, if it does.
    pub fn event(&self) -> Option<usize> {
        if let Source::Event(place) = self.source { Some(place.into()) } else { None }
    }

    /// Whether it is the enemy's own body or weapon that touches, which a parry throws back.
    pub fn is_melee(&self) -> bool {
        self.run.is_some()
    }

    /// What `answer` counts as: a hit, if the attack cannot be blocked or parried.
    pub fn allows(&self, answer: Answer) -> Answer {
        match answer {
            Answer::Blocked if !self.plan.attack().blockable => Answer::Hit,
            Answer::Parried if !self.plan.attack().parryable => Answer::Hit,
            answer => answer,
        }
    }

    /// The status that a hit inflicts, its chance having been rolled.
    pub fn status(&self) -> Option<&Status> {
        self.plan.status_of(self.source).filter(|_| self.inflicts_status)
    }
}

/// A technique at the moment of its release.
#[derive(Debug, Clone)]
pub struct Cast {
    /// The attack.
    pub plan: Arc<Plan>,
    /// Whom it is aimed at.
    pub target: Option<TargetId>,
    /// Where it leaves from.
    pub origin: DVec3,
    /// The locked facing.
    pub direction: DVec3,
    /// What a hit takes.
    pub damage: i64,
    pub(crate) source: Source,
    pub(crate) run: u64,
}

impl Cast {
    /// The technique's name: the attack's `tech`, or that of a `cast` event.
    pub fn name(&self) -> &str {
        self.plan.casting_of(self.source).map_or("", |casting| &casting.name)
    }

    /// How far it is to reach.
    pub fn range(&self) -> f64 {
        if self.source == Source::Kind {
            self.plan.attack().hit_reach
        } else {
            self.plan.range_of(self.source)
        }
    }
}

/// Why a shot is gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShotEnd {
    /// It touched a target, who may have dodged it.
    Contact,
    /// It met the level.
    Wall,
    /// It flew as far as it could, or its time was up.
    Range,
    /// A lob came down, or a late burst went off.
    Landed,
    /// The part of the scene that it belonged to went away, or a beam's caster was interrupted.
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

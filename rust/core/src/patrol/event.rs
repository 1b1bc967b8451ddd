use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Loot, Shot, Strike, StrikeKind};

/// What a guard is doing. The numbers are those that `get_state()` returns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// Pacing between ledges and walls.
    Patrol = 0,
    /// Standing, turned to a target that it has just noticed.
    Alert = 1,
    /// Closing in, or waiting for its cooldown.
    Chase = 2,
    /// Playing an attack.
    Attack = 3,
    /// Knocked back by a hit.
    Hurt = 4,
    /// Out of health.
    Dead = 5,
}

/// Something that a guard has done. Those of an attack carry its id.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// It left the first state for the second.
    StateChanged(State, State),
    /// An attack began.
    AttackStarted(String),
    /// Its facing locked.
    StrikeStarted(String),
    /// The active frames began.
    WindowOpened(String),
    /// The active frames ended, or were cut short.
    WindowClosed(String),
    /// The attack ran to its end.
    AttackFinished(String),
    /// The attack was cut short.
    AttackCancelled(String),
    /// A request to ask the target whether it dodges, and otherwise to hurt it.
    Contact(Hit),
    /// A shot left it. From here on, stepping the shot is the caller's part.
    ShotReleased(Box<Shot>),
    /// It lost this much health.
    Damaged(u32),
    /// It died.
    Died,
    /// It dropped loot at this point.
    LootDropped(Loot, DVec2),
    /// Its death animation is over.
    DeathFinished,
}

/// What [`Guards`](super::Guards) tells of a guard or its shots. The guard itself may be gone.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// Anything that the guard has done, but for the release of a shot.
    Guard(Event),
    /// A shot left it.
    ShotReleased {
        /// Its number.
        shot: u64,
        /// From where.
        position: DVec2,
    },
    /// As [`Event::Contact`], for a shot.
    ShotContact(Hit),
    /// A shot is gone.
    ShotEnded {
        /// Its number.
        shot: u64,
        /// Where.
        position: DVec2,
        /// `contact`, `wall`, `range`, `landed` or `removed`.
        reason: &'static str,
    },
}

/// A blow that has reached a target.
#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    /// The id of the target.
    pub target: u64,
    /// The id of the attack, or `touch`.
    pub attack_id: String,
    /// The kind of the attack. `None` for a touch.
    pub kind: Option<StrikeKind>,
    /// The damage.
    pub damage: u32,
    /// Pixels a second, away from the attacker.
    pub knockback: DVec2,
    /// Whether it knocks the target down.
    pub knockdown: bool,
    /// Where it touched the target's box.
    pub position: DVec2,
    /// The way that the blow was going: left or right.
    pub direction: DVec2,
}

impl Hit {
    pub(super) fn of(strike: &Strike, tile: f64, target: u64, position: DVec2, way: f64) -> Self {
        Self {
            target,
            attack_id: strike.id.clone(),
            kind: Some(strike.kind),
            damage: strike.damage,
            knockback: DVec2::new(way * strike.knockback * tile, 0.0),
            knockdown: strike.knockdown,
            position,
            direction: DVec2::new(way, 0.0),
        }
    }
}

//! When moves start. The enemy's code knows only the triggers, and never which move answers one.

use super::Move;

/// Starts a move on a trigger, if its tests hold. Of the rules for one trigger, the first wins.
#[derive(Debug, Clone)]
pub struct Rule {
    /// Tells it from the kit's other rules when a table is reloaded.
    pub name: &'static str,
    pub on: Trigger,
    pub tests: Vec<Test>,
    pub cooldown: Cooldown,
    pub start: Move,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    /// It comes into the fight.
    Enters,
    /// It has lurked for a while.
    Fidgets,
    /// It takes up the fight, having been calm.
    Roused,
    LosesTarget,
    /// It is chasing, and has yet to think of attacking.
    Chases,
    /// It is chasing, and could not attack.
    CannotAttack,
    /// It wants to walk somewhere.
    Walks,
    /// An attack, or the move of an earlier such rule, is over.
    AfterAttack,
    /// It has gone berserk. It goes back to this move after each interruption.
    Berserk,
    Staggered,
    PoiseBreaks,
    /// Its guard has stopped a hit.
    Blocks,
    /// The game has it play a clip.
    Acts,
    Dies,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Test {
    Chance(f64),
    HealthAtMost(f64),
    HealthAbove(f64),
    /// The target is between these metres away, or these degrees off the facing.
    Distance([f64; 2]),
    Bearing([f64; 2]),
    Part {
        place: usize,
        is_broken: bool,
    },
    /// The attack has come fewer times than this: running, or at all.
    FewerInARow(u32),
    FewerUses(u32),
    /// One of the attack's events could summon someone.
    CanSummon,
    HasDecoys(bool),
    Never,
    HasTarget,
    /// It holds a turn, or needs none.
    MayCloseIn,
    /// The target is beyond this distance, or in no band.
    BadlyPlaced(f64),
    /// The target is outside the charge ring, and this far beyond where it would attack from.
    FarFromTarget(f64),
    /// The last move to start was that of the next rule.
    AfterNextRule,
}

/// Seconds until a rule may fire again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cooldown {
    None,
    FromStart(f64),
    FromEnd(f64),
}

impl Rule {
    pub fn new(name: &'static str, on: Trigger, start: Move) -> Self {
        Self { name, on, tests: Vec::new(), cooldown: Cooldown::None, start }
    }

    pub fn when(self, tests: impl Into<Vec<Test>>) -> Self {
        Self { tests: tests.into(), ..self }
    }

    pub fn cooling(self, cooldown: Cooldown) -> Self {
        Self { cooldown, ..self }
    }
}

//! The player: what it can do, what it is told to do, and its body.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::replay::Footing;
use super::{RATE, ticks};

/// What the player can do. It neither blocks nor jumps.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Player {
    /// Seconds from seeing something until it can act on that.
    #[schemars(range(min = 0, max = 60))]
    pub reaction: f64,
    /// Metres a second that it walks.
    #[schemars(range(min = 0))]
    pub speed: f64,
    /// The first this many seconds of a dodge are invincible.
    #[schemars(range(min = 0, max = 60))]
    pub iframes: f64,
    /// Seconds that a dodge lasts, or its i-frames if those last longer.
    #[schemars(range(min = 0, max = 60))]
    pub dodge_length: f64,
    /// Metres that a dodge covers.
    #[schemars(range(min = 0))]
    pub dodge_distance: f64,
    /// Seconds from the end of a dodge until the next can begin.
    #[schemars(range(min = 0, max = 60))]
    pub dodge_cooldown: f64,
    /// Metres from its centre to an enemy's skin within which it can strike. It keeps that near.
    #[schemars(range(min = 0))]
    pub strike_reach: f64,
    /// Seconds for which a strike keeps it from walking and dodging.
    #[schemars(range(min = 0, max = 60))]
    pub strike_length: f64,
}

impl Player {
    /// The one that is searched for, unless a game gives its own.
    pub const USUAL: Self = Self {
        reaction: 0.25,
        speed: 4.0,
        iframes: 0.2,
        dodge_length: 0.4,
        dodge_distance: 2.5,
        dodge_cooldown: 0.3,
        strike_reach: 1.7,
        strike_length: 0.4,
    };

    fn dodge_ticks(&self) -> u32 {
        ticks(self.dodge_length.max(self.iframes))
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::USUAL
    }
}

/// What the player does from the tick `from` on, until another answer takes over.
#[derive(Debug, Clone, Copy, Default)]
pub struct Answer {
    pub from: u32,
    /// It walks this way, or for zero stands, until this tick. After that it closes in again.
    pub way: DVec2,
    pub until: u32,
    /// The tick and the way of a dodge.
    pub dodge: Option<(u32, DVec2)>,
    /// It begins with a strike.
    pub strikes: bool,
}

impl Answer {
    /// To do nothing but close in.
    pub fn none(from: u32) -> Self {
        Self { from, ..Self::default() }
    }

    /// Those of `earlier` that begin before it, and then itself.
    pub fn after(self, earlier: &[Self]) -> Vec<Self> {
        earlier.iter().copied().take_while(|it| it.from < self.from).chain([self]).collect()
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Body {
    pub position: DVec2,
    /// The velocity of its dodge. A strike has none.
    slide: DVec2,
    /// Ticks.
    invincible_until: u32,
    busy_until: u32,
    can_dodge_at: u32,
    pub strike_lands_at: Option<u32>,
}

impl Body {
    pub fn at(position: DVec2) -> Self {
        Self { position, ..Self::default() }
    }

    pub fn is_free(&self, tick: u32) -> bool {
        tick >= self.busy_until
    }

    pub fn can_dodge(&self, tick: u32) -> bool {
        self.is_free(tick) && tick >= self.can_dodge_at
    }

    pub fn footing(&self, tick: u32) -> Footing {
        match tick < self.invincible_until {
            true => Footing::Invincible,
            false if !self.is_free(tick) && self.strike_lands_at.is_none() => Footing::Dodging,
            false => Footing::Free,
        }
    }

    /// Its velocity in `tick`. With nothing else to do, it walks along `closing`.
    pub fn act(&mut self, player: &Player, answers: &[Answer], tick: u32, closing: DVec2) -> DVec2 {
        let answer = answers.iter().rfind(|it| it.from <= tick).copied().unwrap_or_default();
        if answer.strikes && answer.from == tick && self.is_free(tick) {
            let length = ticks(player.strike_length);
            (self.slide, self.busy_until) = (DVec2::ZERO, tick + length);
            self.strike_lands_at = Some(tick + length / 2);
        }
        if let Some((_, way)) = answer.dodge.filter(|it| it.0 == tick && self.can_dodge(tick)) {
            let length = player.dodge_ticks().max(1);
            self.slide = way * player.dodge_distance * RATE / f64::from(length);
            self.invincible_until = tick + ticks(player.iframes);
            self.busy_until = tick + length;
            self.can_dodge_at = self.busy_until + ticks(player.dodge_cooldown);
        }
        match self.is_free(tick) {
            false => self.slide,
            true if tick < answer.until => answer.way * player.speed,
            true => closing * player.speed,
        }
    }
}

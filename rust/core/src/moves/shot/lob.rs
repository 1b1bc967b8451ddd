//! A shot that is thrown at a place, and goes off where it comes down.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Ending, SHORT_OF_A_WALL};
use crate::attack::ROUNDING;
use crate::ground::Terrain;
use crate::moves::ShotEnd;
use crate::moves::blow::Striker;
use crate::plane::direction;
use crate::stored::{Checked, is_in_level, require};

/// Seconds that a lob is in the air.
pub const LOB_FLIGHT: f64 = 0.9;
/// Metres that it rises above the straight line, where there is room.
const RISE: f64 = 1.5;
/// Metres that it keeps below a ceiling.
const HEADROOM: f64 = 0.15;
/// Its path is cleared in this many chords.
const CHORDS: f64 = 8.0;
/// A floor that it meets this near to its landing is the one that it was thrown at.
const AT_THE_LANDING: f64 = 0.1;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Lob {
    landing: DVec3,
    rise: f64,
    /// Shares of its flight: where it is, and how far it is known to be free.
    progress: f64,
    cleared: f64,
    /// How it ends there, if it does.
    meets: Option<ShotEnd>,
}

impl Lob {
    /// It is thrown flatter under a ceiling.
    pub fn new(terrain: &mut dyn Terrain, from: DVec3, landing: DVec3, mask: u32) -> Self {
        let rise_at = |share: f64| {
            let (point, height) = (from.lerp(landing, share), height_at(share));
            let ceiling =
                terrain.ray(point, point + DVec3::Y * (RISE * height + HEADROOM), mask)?;
            (ceiling.point.y > landing.y)
                .then(|| (ceiling.point.y - point.y - HEADROOM).max(0.0) / height)
        };
        let rise = [0.2, 0.4, 0.6].into_iter().filter_map(rise_at).fold(RISE, f64::min);
        Self { landing, rise, progress: 0.0, cleared: 0.0, meets: None }
    }

    pub fn check(&self) -> Checked {
        let shares = [self.progress, self.cleared, self.rise / RISE];
        let is_possible = shares.iter().all(|share| (0.0..=1.001).contains(share));
        require(is_possible && is_in_level(self.landing), "a lob is off its path")
    }

    pub fn landing(&self) -> DVec3 {
        self.landing
    }

    pub fn position(&self, origin: DVec3) -> DVec3 {
        self.point_at(origin, self.progress)
    }

    pub fn velocity(&self, origin: DVec3) -> DVec3 {
        (self.landing - origin + DVec3::Y * self.rise * (4.0 - 8.0 * self.progress)) / LOB_FLIGHT
    }

    pub fn point_at(&self, origin: DVec3, share: f64) -> DVec3 {
        origin.lerp(self.landing, share) + DVec3::Y * self.rise * height_at(share)
    }

    pub fn fly(&mut self, striker: &mut Striker, origin: DVec3, seconds: f64) -> Ending {
        let wanted = (self.progress + seconds / LOB_FLIGHT).min(1.0);
        while self.meets.is_none() && self.cleared < wanted {
            self.clear_chord(striker, origin);
        }
        self.progress = wanted.min(self.cleared);
        let reason = match self.meets {
            Some(reason) if self.progress < wanted => reason,
            _ if self.progress < 1.0 - ROUNDING => return None,
            _ => ShotEnd::Landed,
        };
        if reason == ShotEnd::Landed {
            let (radius, facing) =
                (striker.plan.attack().hit_reach, direction(origin, self.landing, DVec2::Y));
            striker.blast(self.position(origin), radius, origin, facing);
        }
        Some((reason, 0.0))
    }

    fn clear_chord(&mut self, striker: &mut Striker, origin: DVec3) {
        let (from, to) = (self.cleared, (self.cleared + 1.0 / CHORDS).min(1.0));
        let (start, end) = (self.point_at(origin, from), self.point_at(origin, to));
        let surface = striker.terrain.ray(start, end, striker.blow.mask);
        let surface =
            surface.filter(|it| it.is_wall() || it.point.distance(self.landing) > AT_THE_LANDING);
        self.meets = surface.map(|it| {
            if it.is_wall() || it.normal.y < 0.0 { ShotEnd::Wall } else { ShotEnd::Landed }
        });
        self.cleared = surface.map_or(to, |surface| {
            from + (to - from)
                * ((start.distance(surface.point) - SHORT_OF_A_WALL) / start.distance(end)).max(0.0)
        });
    }
}

/// The share of its rise at this share of its flight.
fn height_at(share: f64) -> f64 {
    4.0 * share * (1.0 - share)
}

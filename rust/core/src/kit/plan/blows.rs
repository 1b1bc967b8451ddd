//! What a running attack asks of its plan.

use super::{Plan, Source};
use crate::Difficulty;
use crate::kit::hits::{Casting, HitVolume};
use crate::kit::{Branch, Move, Test};
use crate::table::{Aim, Hit, Kind, Origin, Status, Technique, TechniqueShape};

impl Plan {
    pub(crate) fn key(&self) -> u32 {
        self.key
    }

    pub(crate) fn owner(&self) -> &[String; 2] {
        &self.owner
    }

    /// The place of the step that its strike starts with.
    pub(crate) fn strike_step(&self) -> u8 {
        self.places.strike as u8
    }

    pub(crate) fn interlude(&self) -> Option<u8> {
        self.interlude
    }

    pub(crate) fn tests(&self) -> &[Test] {
        &self.tests
    }

    pub(crate) fn follow_up(&self, place: u8) -> Option<&Branch> {
        self.follow_ups.get(usize::from(place))?.as_ref()
    }

    pub(crate) fn hit_volume(&self, place: u8) -> Option<&HitVolume> {
        self.hit_volumes.get(usize::from(place))?.as_ref()
    }

    /// How far off the edge of a still target may be for it to hit. Endless where that cannot be told.
    pub(crate) fn reach(&self) -> f64 {
        let attack = &self.attack;
        let of_kind = match (self.technique(), attack.kind) {
            _ if attack.root_motion || !attack.next.is_empty() => f64::INFINITY,
            (Some(it), _) if it.origin == Origin::Target || it.then.is_some() => f64::INFINITY,
            (Some(it), _) if it.shape == TechniqueShape::Burst => attack.hit_reach,
            (Some(it), _) if it.lifetime().is_none() && it.gravity == 0.0 => {
                self.range_of(Source::Kind) + it.radius
            }
            _ if attack.tech.is_some() => f64::INFINITY,
            (_, Kind::Lob) => f64::INFINITY,
            (_, Kind::None) => f64::NEG_INFINITY,
            _ => self.shot_range().unwrap_or(self.travel(f64::INFINITY)) + self.arc().reach,
        };
        let events =
            attack.events.iter().enumerate().filter(|(_, event)| event.verbs.cue.is_none());
        let reach = events
            .map(|(place, _)| self.event_reach(place).unwrap_or(f64::INFINITY))
            .fold(of_kind, f64::max);
        // One that never hits does not fall short.
        if reach < 0.0 { f64::INFINITY } else { reach }
    }

    pub(crate) fn minds_height(&self) -> bool {
        self.attack.aim != Aim::Planar
    }

    /// Whether it releases anything that flies straight.
    pub(crate) fn shoots(&self) -> bool {
        let flies =
            |it: &Technique| matches!(it.shape, TechniqueShape::Bolts | TechniqueShape::Beam);
        self.bolt().is_some()
            || self.castings.iter().any(|casting| casting.technique.as_ref().is_some_and(flies))
    }

    /// Whether its `tech` is anything but a single line of bolts, or a burst at its caster.
    pub(crate) fn scatters(&self) -> bool {
        self.castings.iter().flat_map(|casting| &casting.technique).any(|it| it.scatter.is_some())
    }

    pub(crate) fn has_hazard(&self) -> bool {
        self.technique().is_some_and(|it| {
            !matches!(it.shape, TechniqueShape::Bolts | TechniqueShape::Burst)
                || it.origin == Origin::Target
                || it.spread_deg.is_some()
        })
    }

    pub(crate) fn casting_named(&self, name: &str) -> Option<u16> {
        self.castings.iter().position(|casting| casting.name == name)?.try_into().ok()
    }

    pub(crate) fn casting_of(&self, source: Source) -> Option<&Casting> {
        match source {
            Source::Kind if self.attack.tech.is_some() && !self.attack.kind.travels() => {
                self.castings.first()
            }
            Source::Cast(place) => self.castings.get(usize::from(place)),
            _ => None,
        }
    }

    pub(crate) fn technique_of(&self, source: Source) -> Option<(&str, &Technique)> {
        let casting = self.casting_of(source)?;
        Some((&casting.name, casting.technique.as_ref()?))
    }

    pub(crate) fn then_of(&self, source: Source) -> Option<u16> {
        self.casting_of(source)?.then
    }

    pub(crate) fn hit_of(&self, source: Source) -> Option<&Hit> {
        let Source::Event(place) = source else { return None };
        self.attack.events.get(usize::from(place))?.verbs.hit.as_ref()
    }

    pub(crate) fn damage_of(&self, source: Source, scale: f64) -> i64 {
        let mult =
            self.hit_of(source).and_then(|hit| hit.damage_mult).unwrap_or(self.attack.damage_mult);
        (self.attack_base * mult * scale).round() as i64
    }

    pub(crate) fn status_of(&self, source: Source) -> Option<&Status> {
        let of_row = self.attack.status.as_ref();
        match source {
            Source::Kind => self.status(),
            Source::Event(_) => self.hit_of(source).and_then(|hit| hit.status.as_ref()).or(of_row),
            Source::Cast(_) => of_row.or_else(|| self.technique_of(source)?.1.status.as_ref()),
        }
    }

    /// How far its bolts, beams and shockwaves go.
    pub(crate) fn range_of(&self, source: Source) -> f64 {
        let band = if source == Source::Kind { 0.0 } else { self.attack.max_range };
        self.attack.hit_reach.max(band).max(1.0)
    }

    pub(crate) fn burst_radius(&self, source: Source) -> f64 {
        let technique = self.technique_of(source).map(|(_, technique)| technique);
        let own = technique
            .filter(|it| it.has_radius && (source != Source::Kind || it.origin == Origin::Target));
        own.map_or(self.attack.hit_reach, |technique| technique.radius)
    }

    /// Only the plain arc reaches through walls, as the contract has it.
    pub(crate) fn passes_walls(&self, source: Source) -> bool {
        let attack = &self.attack;
        source == Source::Kind
            && attack.kind == Kind::MeleeArc
            && self.technique().is_none()
            && !(attack.berserk_only || attack.needs_line_of_sight || self.minds_height())
    }

    pub(crate) fn move_on(&self, difficulty: Difficulty) -> &Move {
        &self.moves[difficulty as usize]
    }

    /// Degrees a second that the model rolls while the window is open.
    pub(crate) fn spin(&self) -> f64 {
        self.spin
    }

    /// The speed and radius of its straight shots.
    pub(crate) fn bolt(&self) -> Option<(f64, f64)> {
        match self.technique() {
            Some(technique) => (technique.shape == TechniqueShape::Bolts)
                .then_some((technique.speed, technique.radius)),
            None => (self.attack.kind == Kind::Projectile)
                .then_some((self.attack.projectile_speed, self.attack.projectile_radius)),
        }
    }
}

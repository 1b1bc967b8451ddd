//! Art that is seen from above has a clip for each direction: `walk_down`, `walk_left` and so on.
//! A fight knows them as one, `walk`. Directions are on the screen, with Y down.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{DVec2, I8Vec2};

use super::words::pieces;
use super::{Clip, Rig};

/// Radians past the edge of its direction that a facing must go, so that art does not flicker there.
const STICKINESS: f64 = 0.12;
/// A facing with less than this along X is to neither side.
const NO_SIDE: f64 = 0.1;

/// The clips of such art, gathered by what they show.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct DirectedClips {
    sets: Vec<(String, Vec<Member>)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Member {
    clip: Clip,
    /// `None` if its name gives none.
    way: Option<I8Vec2>,
}

/// One of the art's own clips.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// By its place among the names that were given.
    pub clip: Clip,
    /// Whether it is to be shown flipped from side to side.
    pub is_mirrored: bool,
}

/// Which of 1, 2, 4 or 8 directions a figure is shown in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Compass {
    count: u8,
    way: I8Vec2,
    /// 1 for the right and -1 for the left: the side that it last faced.
    side: i8,
    /// The unit vector along `way`, and the least that a facing has along it and stays.
    axis: DVec2,
    least_along: f64,
}

impl Compass {
    /// It starts facing down. Any other `count` is taken for the next lower one.
    pub fn new(count: u8) -> Self {
        let count = [8, 4, 2].into_iter().find(|&it| it <= count).unwrap_or(1);
        let way = if count == 2 { I8Vec2::X } else { I8Vec2::Y };
        let least_along = libm::cos(TAU / f64::from(2 * count) + STICKINESS);
        Self { count, way, side: 1, axis: way.as_dvec2(), least_along }
    }

    /// Follows a unit vector. True if another clip may be due.
    pub fn turn(&mut self, facing: DVec2) -> bool {
        let before = (self.way, self.side);
        if self.count > 1 && facing.x.abs() > NO_SIDE {
            self.side = facing.x.signum() as i8;
        }
        if self.count > 1 && facing.dot(self.axis) < self.least_along {
            let apart = TAU / f64::from(self.count);
            let (y, x) = libm::sincos((libm::atan2(facing.y, facing.x) / apart).round() * apart);
            self.way = DVec2::new(x, y).round().as_i8vec2();
            self.axis = self.way.as_dvec2().normalize_or(DVec2::Y);
        }
        before != (self.way, self.side)
    }

    /// The unit vector of its direction.
    pub fn direction(&self) -> DVec2 {
        self.axis
    }
}

impl DirectedClips {
    /// From each clip's name and seconds.
    pub fn new<'a>(clips: impl IntoIterator<Item = (&'a str, f64)>) -> Self {
        let clips: Vec<_> = clips.into_iter().map(|(name, it)| (name, it, split(name))).collect();
        let mut counts = BTreeMap::<_, u32>::new();
        for (stem, _) in clips.iter().filter_map(|(.., parts)| parts.as_ref()) {
            *counts.entry(stem).or_default() += 1;
        }
        let mut sets = BTreeMap::<String, Vec<Member>>::new();
        for ((name, length, parts), index) in clips.iter().zip(0..) {
            // On their own, `wind_up`, `knock_down` and `attack_e` name no direction.
            let parts = parts.as_ref().filter(|(stem, way)| {
                let letters = |text: &str| text.chars().filter(|it| it.is_alphabetic()).count();
                counts[stem] > 1 || way.x != 0 && letters(name) > letters(stem) + 2
            });
            let (stem, way) = parts.map_or((*name, None), |(stem, way)| (stem, Some(*way)));
            let clip = Clip { index, length: *length };
            sets.entry(stem.into()).or_default().push(Member { clip, way });
        }
        Self { sets: sets.into_iter().collect() }
    }

    /// One clip for each set, as long as its longest, so that no direction changes an attack's timing.
    pub fn rig(&self) -> Rig {
        let longest = |set: &[Member]| set.iter().map(|it| it.clip.length).fold(0.0, f64::max);
        Rig::new(self.sets.iter().map(|(stem, set)| (stem.as_str(), longest(set))))
    }

    /// What shows a clip of the [`rig`](Self::rig) best. A clip with no direction, or `side`, faces
    /// right unless the art `faces_left`.
    pub fn pick(&self, clip: u32, compass: &Compass, faces_left: bool) -> Option<Pick> {
        let (_, set) = self.sets.get(clip as usize)?;
        let own_side = if faces_left { -1 } else { 1 };
        // Of two that are as near, the one on its side is taken.
        let wanted = compass.axis + DVec2::X * 0.01 * f64::from(compass.side);
        let cost = |member: &Member, is_mirrored: bool| {
            let way = match member.way {
                None if compass.count == 1 => return -2.0,
                None | Some(SIDE) => I8Vec2::X * own_side,
                Some(way) => way,
            };
            let way = way * I8Vec2::new(if is_mirrored { -1 } else { 1 }, 1);
            let is_second_best = is_mirrored || member.way.is_none();
            1e-3 * f64::from(is_second_best) - way.as_dvec2().normalize_or_zero().dot(wanted)
        };
        let ways_round = [false, true].into_iter().take(if compass.count == 1 { 1 } else { 2 });
        let choices =
            ways_round.flat_map(|is_mirrored| set.iter().map(move |it| (it, is_mirrored)));
        let (member, is_mirrored) =
            choices.min_by(|a, b| cost(a.0, a.1).total_cmp(&cost(b.0, b.1)))?;
        Some(Pick { clip: member.clip, is_mirrored })
    }
}

/// Stands for whichever side the art faces.
const SIDE: I8Vec2 = I8Vec2::new(2, 0);

/// The unit vector of the direction that a clip's name gives.
pub fn direction_in(name: &str) -> Option<DVec2> {
    split(name)?.1.as_dvec2().try_normalize()
}

/// A name without the direction that it ends or starts with, and that direction.
fn split(name: &str) -> Option<(String, I8Vec2)> {
    let (library, own) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    let words = pieces(own);
    let start_of = |word: &str| word.as_ptr().addr() - own.as_ptr().addr();
    let mut counts = [2, 1].into_iter().filter(|&count| count < words.len());
    let at_end = counts.clone().find_map(|count| {
        let (kept, ending) = words.split_at(words.len() - count);
        let last = kept.last()?;
        Some((&own[..start_of(last) + last.len()], way_of(ending)?))
    });
    let at_start = |count| Some((&own[start_of(words[count])..], way_of(&words[..count])?));
    let (stem, way) = at_end.or_else(|| counts.find_map(at_start))?;
    Some((format!("{library}{stem}"), way))
}

/// Of one word, or of two that make a diagonal.
fn way_of(words: &[&str]) -> Option<I8Vec2> {
    let text = words.concat().to_lowercase();
    if matches!(text.as_str(), "side" | "sideways") {
        return Some(SIDE);
    }
    let upright = |word: &str| match word {
        "down" | "front" | "south" | "s" => Some(I8Vec2::Y),
        "up" | "back" | "north" | "n" => Some(I8Vec2::NEG_Y),
        _ => None,
    };
    let level = |word: &str| match word {
        "right" | "east" | "e" => Some(I8Vec2::X),
        "left" | "west" | "w" => Some(I8Vec2::NEG_X),
        _ => None,
    };
    let diagonal = |(a, b)| Some(upright(a)? + level(b)?);
    upright(&text).or(level(&text)).or_else(|| {
        let mut halves = (1..text.len()).filter_map(|at| text.split_at_checked(at));
        halves.find_map(|(a, b)| diagonal((a, b)).or(diagonal((b, a))))
    })
}

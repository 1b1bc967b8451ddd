use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Performer, Verb};
use crate::plane::{flat, left_of, level, turned_left};

/// Metres that it goes back or aside, unless it is told.
const USUAL_DISTANCE: f64 = 3.0;
/// A warp that finds no room comes up short, in this many stages.
const WARP_TRIES: u32 = 6;
/// Places that are drawn before it stays where it is, and what each three take off the radius.
const DRAWS: i32 = 18;
const NEARER: f64 = 0.75;
/// The least share of the radius at which a place round its home lies.
const NEAREST_TO_HOME: f64 = 0.4;
/// An anchor within these metres is the one that it is at.
const HERE: f64 = 2.0;

/// Moving the enemy in the middle of an attack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Travel {
    /// `back`, `left`, `right`, `target`, `home`, the name of one of the enemy's `anchors`, or a
    /// place drawn at random: `any_anchor`, `around_target` or `around_home`.
    pub to: String,
    /// Metres to go back or aside, or the radius to go round, 3 if left out. To the target, home or
    /// a named anchor, it is the most that it goes.
    #[schemars(range(min = 0))]
    pub distance: Option<f64>,
    /// How it gets there. Walls and ledges stop all but a warp.
    pub style: Style,
    /// Metres short of the target at which it stops.
    #[schemars(range(min = 0))]
    pub gap: f64,
    /// Its pace, as a multiple of `move_speed`. With this its clip loops until it is there.
    #[schemars(range(min = 0.01))]
    pub speed_mult: Option<f64>,
}

/// How a `move` event gets the enemy there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// Along the floor.
    #[default]
    Dash,
    /// In an arc 1 m high.
    Jump,
    /// At once, onto clear floor.
    Warp,
    /// Up to 3 m, over, and down.
    Fly,
    /// Underground, where others walk over it.
    Burrow,
}

impl Default for Travel {
    fn default() -> Self {
        Self { to: "back".into(), distance: None, style: Style::Dash, gap: 0.0, speed_mult: None }
    }
}

impl Travel {
    /// What `to` may be, beside an anchor.
    pub const PLACES: [&str; 8] =
        ["back", "left", "right", "target", "home", "any_anchor", "around_target", "around_home"];

    /// A place that is drawn at random. `None` if `to` names no such, or it has no room.
    fn draw_place(&self, enemy: &mut dyn Performer) -> Option<DVec3> {
        let (feet, radius) = (enemy.feet(), self.distance.unwrap_or(USUAL_DISTANCE));
        let (centre, least) = match self.to.as_str() {
            "around_home" => (enemy.home(), NEAREST_TO_HOME),
            "around_target" => (enemy.target()?.0, 1.0),
            "any_anchor" => {
                let places = enemy.anchors().values().map(|&it| enemy.home() + DVec3::from(it));
                let others: Vec<_> = places.filter(|it| flat(*it - feet).length() > HERE).collect();
                match others.get((enemy.roll() * others.len() as f64) as usize) {
                    Some(&anchor) => return Some(anchor),
                    None => (enemy.target()?.0, 1.0),
                }
            }
            _ => return None,
        };
        (0..DRAWS).find_map(|attempt| {
            // Later tries come nearer, for a room that is smaller than the radius.
            let share =
                (least + (1.0 - least) * enemy.roll()) * libm::pow(NEARER, f64::from(attempt / 3));
            let way = turned_left(DVec2::Y, enemy.roll() * TAU);
            enemy.clear_floor(centre + level(way * radius * share)).filter(|&it| enemy.sees(it))
        })
    }
}

impl Style {
    /// Metres above the floor, when `progress` of the way is behind it.
    pub(crate) fn height(self, progress: f64) -> f64 {
        let arc = 4.0 * progress * (1.0 - progress);
        match self {
            Self::Jump => arc,
            Self::Fly => 3.0 * (1.5 * arc).min(1.0),
            Self::Dash | Self::Warp | Self::Burrow => 0.0,
        }
    }
}

impl Verb for Travel {
    fn describe(&self) -> String {
        let style = format!("{:?}", self.style).to_lowercase();
        format!(
            "{style} {}{}",
            self.to,
            self.distance.map_or(String::new(), |it| format!(" {it} m"))
        )
    }

    fn perform(&self, enemy: &mut dyn Performer) {
        let (feet, facing) = (enemy.feet(), enemy.facing());
        let aside =
            |way: DVec2| Some((feet + level(way * self.distance.unwrap_or(USUAL_DISTANCE)), 0.0));
        let is_drawn = Self::PLACES[5..].contains(&self.to.as_str());
        let goal = match self.to.as_str() {
            "back" => aside(-facing),
            "left" => aside(left_of(facing)),
            "right" => aside(-left_of(facing)),
            "target" => enemy.target().map(|(feet, nearest)| (feet, nearest.max(self.gap))),
            _ if is_drawn => self.draw_place(enemy).map(|place| (place, 0.0)),
            "home" => Some((enemy.post(), 0.0)),
            anchor => enemy.anchors().get(anchor).map(|&it| (enemy.home() + DVec3::from(it), 0.0)),
        };
        let Some((goal, short_of)) = goal else { return };
        let (heading, whole) = flat(goal - feet).normalize_and_length();
        let most = self.distance.filter(|_| !is_drawn).unwrap_or(f64::INFINITY);
        let metres = (whole - short_of).max(0.0).min(most);
        if self.style != Style::Warp {
            return enemy.travel(heading * metres, self.style, self.speed_mult);
        }
        let spot = (0..WARP_TRIES).find_map(|attempt| {
            let metres = metres * (1.0 - f64::from(attempt) / f64::from(WARP_TRIES));
            let height = if attempt == 0 && metres >= whole - short_of { goal.y } else { feet.y };
            let spot = enemy.clear_floor((feet + level(heading * metres)).with_y(height))?;
            // A step back or aside must not leave the room.
            (!Self::PLACES[..3].contains(&self.to.as_str()) || enemy.sees(spot)).then_some(spot)
        });
        spot.into_iter().for_each(|spot| enemy.teleport(spot));
    }

    fn usual_span(&self) -> f64 {
        if self.style == Style::Warp { 0.0 } else { 0.25 }
    }
}

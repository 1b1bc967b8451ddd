use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Performer, Verb};
use crate::plane::{flat, left_of, level};

/// Metres that it goes back or aside, unless it is told.
const USUAL_DISTANCE: f64 = 3.0;
/// A warp that finds no room comes up short, in this many stages.
const WARP_TRIES: u32 = 6;

/// Moving the enemy in the middle of an attack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Travel {
    /// `back`, `left`, `right`, `target`, `home`, or the name of one of the enemy's `anchors`.
    pub to: String,
    /// Metres to go back or aside, 3 if left out. To a place, it is the most that it goes.
    #[schemars(range(min = 0))]
    pub distance: Option<f64>,
    /// How it gets there. Walls and ledges stop all but a warp.
    pub style: Style,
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
        Self { to: "back".into(), distance: None, style: Style::Dash }
    }
}

impl Travel {
    /// What `to` may be, beside an anchor.
    pub const PLACES: [&str; 5] = ["back", "left", "right", "target", "home"];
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
        let goal = match self.to.as_str() {
            "back" => aside(-facing),
            "left" => aside(left_of(facing)),
            "right" => aside(-left_of(facing)),
            "target" => enemy.target(),
            "home" => Some((enemy.post(), 0.0)),
            anchor => enemy.anchor(anchor).map(|place| (place, 0.0)),
        };
        let Some((goal, short_of)) = goal else { return };
        let (heading, whole) = flat(goal - feet).normalize_and_length();
        let metres = (whole - short_of).max(0.0).min(self.distance.unwrap_or(f64::INFINITY));
        if self.style != Style::Warp {
            return enemy.travel(heading * metres, self.style);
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

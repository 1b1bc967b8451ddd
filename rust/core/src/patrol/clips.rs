use std::collections::BTreeMap;

use super::Logic;
use crate::clips::{Aliases, Rig};

/// Frames that follow the active ones in an attack with no clip.
const RECOVERY_FRAMES: usize = 2;
/// Frames in any other missing clip.
const MISSING_FRAMES: usize = 5;
/// Frame numbers in a table stop here, so no clip needs more.
const MOST_FRAMES: f64 = 65_536.0;

/// One animation that a guard's sprite or AnimationPlayer has.
#[derive(Debug, Clone, PartialEq)]
pub enum Animation {
    /// A sprite's: the seconds that each frame lasts.
    Frames(Vec<f64>),
    /// An AnimationPlayer's: its length in seconds.
    Continuous(f64),
}

/// What a guard's art should show.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    /// The animation's place in the list given to [`Clips::new`]. `None` if there is none to show.
    pub clip: Option<usize>,
    /// The frame, from 0.
    pub frame: usize,
    /// Seconds into the animation, as it is played.
    pub time: f64,
    /// Changes whenever an animation starts again from its beginning.
    pub take: u32,
}

/// The animations that one logic plays, timed frame by frame.
#[derive(Debug, Clone, PartialEq)]
pub struct Clips {
    pub(super) idle: Clip,
    pub(super) walk: Clip,
    pub(super) run: Clip,
    pub(super) jump: Option<Clip>,
    pub(super) alert: Clip,
    pub(super) hurt: Clip,
    pub(super) death: Clip,
    pub(super) attacks: Vec<Clip>,
    problems: Vec<String>,
}

impl Clips {
    /// Finds `logic`'s clips among the named `animations`. `clips` names any of them outright.
    /// The art plays at `speed` times its own pace.
    pub fn new(
        logic: &Logic,
        animations: &[(String, Animation)],
        clips: BTreeMap<String, String>,
        speed: f64,
    ) -> Self {
        let speed = if speed.is_normal() { speed.abs() } else { 1.0 };
        let rig = Rig::new(animations.iter().map(|(name, _)| (name, 0.0))).with_overrides(clips);
        let aliases = aliases();
        let find = |token: &str| {
            let index = rig.find(token, &aliases)?.index as usize;
            let mut clip = Clip::new(index, &animations[index].1, logic.fps)?;
            clip.ends.iter_mut().for_each(|end| *end /= speed);
            Some(clip)
        };
        let blank = |frames| Clip::blank(frames, logic.fps);
        let fly = || logic.flies.then(|| find("fly")).flatten();
        let idle = fly().or_else(|| find("idle")).or_else(|| find("default"));
        let idle = idle.unwrap_or(blank(MISSING_FRAMES));
        let walk = fly().or_else(|| find("walk")).unwrap_or_else(|| idle.clone());

        let mut problems = Vec::new();
        let attacks = logic.attacks.iter().map(|strike| {
            let (id, name) = (&strike.id, &strike.clip);
            let needed = usize::from(strike.active_frames[0].max(strike.active_frames[1])) + 1;
            let Some(mut clip) = find(name) else {
                problems.push(format!(
                    "attack \"{id}\" has no animation \"{name}\"; add one, or name yours in `clips`"
                ));
                return blank(needed + RECOVERY_FRAMES);
            };
            if clip.shown < needed {
                problems.push(format!(
                    "attack \"{id}\" is active until frame {}, but \"{name}\" ends at frame {}, \
                     which is held; change `active_frames`",
                    needed - 1,
                    clip.shown - 1
                ));
                clip.pad(needed, logic.fps);
            }
            clip
        });
        let attacks = attacks.collect();
        if animations.is_empty() {
            problems.clear();
        }
        Self {
            run: fly().or_else(|| find("run")).unwrap_or_else(|| walk.clone()),
            jump: find("jump"),
            alert: find("alert").unwrap_or_else(|| idle.clone()),
            hurt: find("hurt").unwrap_or_else(|| idle.clone()),
            death: find("death").unwrap_or(blank(MISSING_FRAMES)),
            idle,
            walk,
            attacks,
            problems,
        }
    }

    /// Where the attacks and the animations do not fit each other. Art with none has no problems.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }
}

fn aliases() -> Aliases {
    let pairs: [(&str, &[&str]); 5] = [
        ("idle", &["stand", "idle"]),
        ("walk", &["run", "move", "walk"]),
        ("attack", &["atk", "attack"]),
        ("hurt", &["hit", "damage", "hurt"]),
        ("death", &["die", "dead", "death"]),
    ];
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    pairs.into_iter().map(|(token, names)| (token.to_owned(), owned(names))).collect()
}

/// One animation, as the time at which each frame ends. It has at least one frame.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Clip {
    clip: Option<usize>,
    ends: Vec<f64>,
    /// How many of the frames the art really has.
    shown: usize,
}

impl Clip {
    fn new(clip: usize, animation: &Animation, fps: f64) -> Option<Self> {
        let ends: Vec<f64> = match animation {
            Animation::Frames(durations) => {
                let mut end = 0.0;
                let timed = |&seconds: &f64| {
                    end += if seconds.is_finite() && seconds > 0.0 { seconds } else { 1.0 / fps };
                    end
                };
                durations.iter().map(timed).collect()
            }
            Animation::Continuous(length) => {
                // Lengths arrive in single precision: 0.8 s at 10 fps is not a ninth frame.
                let frames = (length * fps - 1e-3).ceil().clamp(1.0, MOST_FRAMES) as u32;
                (1..=frames).map(|frame| (f64::from(frame) / fps).min(length.max(1e-3))).collect()
            }
        };
        (!ends.is_empty()).then_some(Self { clip: Some(clip), shown: ends.len(), ends })
    }

    fn blank(frames: usize, fps: f64) -> Self {
        let mut clip = Self { clip: None, ends: vec![1.0 / fps], shown: frames };
        clip.pad(frames, fps);
        clip
    }

    fn pad(&mut self, frames: usize, fps: f64) {
        while self.ends.len() < frames {
            self.ends.push(self.length() + 1.0 / fps);
        }
    }

    /// Whether the art has no such animation, so that it runs on a timer.
    pub fn is_blank(&self) -> bool {
        self.clip.is_none()
    }

    pub fn length(&self) -> f64 {
        self.start_of(self.ends.len())
    }

    pub fn start_of(&self, frame: usize) -> f64 {
        self.ends[..frame.min(self.ends.len())].last().copied().unwrap_or(0.0)
    }

    /// The pose at `time`. The last frame is held.
    pub fn pose(&self, time: f64, take: u32) -> Pose {
        let frame = self.ends.partition_point(|&end| end <= time).min(self.shown - 1);
        Pose { clip: self.clip, frame, time: time.min(self.start_of(self.shown)), take }
    }

    /// The pose at `time`, going round and round.
    pub fn looped(&self, time: f64, take: u32) -> Pose {
        self.pose(time % self.length(), take)
    }
}

//! What a player would see of an enemy over time, and measures of that.

use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::enemy::{Enemy, State};
use enemy_attacks_core::kit::Playback;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Duel;

/// An enemy at the end of one step.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub state: State,
    pub phase: Option<Phase>,
    pub position: DVec3,
    /// Over the step, on XZ.
    pub velocity: DVec2,
    pub facing: DVec2,
    /// The unit vector to the player, and how far that is.
    pub toward: DVec2,
    pub distance: f64,
    /// Empty if it shows none.
    pub clip: String,
    pub playback: Playback,
    pub take: u32,
    pub roll: f64,
}

impl Frame {
    pub(super) fn new(enemy: &Enemy, before: DVec3, player: DVec3, tick: f64) -> Self {
        let (cue, position) = (enemy.cue(), enemy.position());
        let clip = cue.look.clip.map(|clip| enemy.kit().rig().names()[clip.index as usize].clone());
        Self {
            state: enemy.state(),
            phase: enemy.attack().map(|(_, playhead)| playhead.phase()),
            position,
            velocity: (position - before).xz() / tick,
            facing: enemy.facing(),
            toward: (player - position).xz().normalize_or_zero(),
            distance: (player - position).xz().length(),
            clip: clip.unwrap_or_default(),
            playback: cue.look.playback,
            take: cue.take,
            roll: enemy.roll(),
        }
    }

    /// Whether the player is on its left hand.
    pub fn has_player_on_left(&self) -> bool {
        self.toward.perp_dot(self.facing) > 0.0
    }
}

/// The steps that lie wholly within some condition. There is at least one.
#[derive(Debug)]
pub struct Span<'a> {
    pub frames: Vec<&'a Frame>,
    /// How long the condition held, to within a step each time.
    pub seconds: f64,
}

impl Span<'_> {
    pub fn mean(&self, measure: impl Fn(&Frame) -> f64) -> f64 {
        self.frames.iter().map(|frame| measure(frame)).sum::<f64>() / self.frames.len() as f64
    }

    pub fn all(&self, holds: impl Fn(&Frame) -> bool) -> bool {
        self.frames.iter().all(|frame| holds(frame))
    }

    pub fn speed(&self) -> f64 {
        self.mean(|frame| frame.velocity.length())
    }

    pub fn is_still(&self) -> bool {
        self.speed() == 0.0
    }

    /// 1 is straight at the player, 0 is round them, and -1 is straight away.
    pub fn inward(&self) -> f64 {
        self.mean(|frame| frame.velocity.normalize_or_zero().dot(frame.toward))
    }

    pub fn faces_player(&self) -> bool {
        self.all(|frame| frame.facing.dot(frame.toward) > 0.99)
    }

    /// The clips that it shows, each once, in alphabetical order.
    pub fn clips(&self) -> Vec<&str> {
        let mut clips: Vec<_> = self.frames.iter().map(|frame| frame.clip.as_str()).collect();
        clips.sort_unstable();
        clips.dedup();
        clips
    }
}

impl Duel {
    pub fn last(&self) -> &Frame {
        self.frames.last().expect("a step has been taken")
    }

    #[track_caller]
    pub fn during(&self, holds: impl Fn(&Frame) -> bool) -> Span<'_> {
        let whole = self.frames.array_windows().filter(|[a, b]| holds(a) && holds(b));
        let frames: Vec<_> = whole.map(|[_, frame]| frame).collect();
        assert!(!frames.is_empty(), "that never held, among the clips {:?}", self.clips());
        let seconds = self.frames.iter().filter(|frame| holds(frame)).count() as f64 * self.tick;
        Span { frames, seconds }
    }

    #[track_caller]
    pub fn throughout(&self) -> Span<'_> {
        self.during(|_| true)
    }

    #[track_caller]
    pub fn showing(&self, clip: &str) -> Span<'_> {
        self.during(|frame| frame.clip == clip)
    }

    #[track_caller]
    pub fn in_state(&self, state: State) -> Span<'_> {
        self.during(|frame| frame.state == state)
    }

    #[track_caller]
    pub fn in_phase(&self, phase: Phase) -> Span<'_> {
        self.during(|frame| frame.phase == Some(phase))
    }

    /// The clips that it has shown for more than one step, in order, and the one that it shows now.
    pub fn clips(&self) -> Vec<&str> {
        let held = self.frames.array_windows().filter(|[a, b]| a.clip == b.clip);
        let frames = held.map(|[frame, _]| frame).chain(self.frames.last());
        let mut clips: Vec<_> = frames.map(|frame| frame.clip.as_str()).collect();
        clips.dedup();
        clips
    }
}

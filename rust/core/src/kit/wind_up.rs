//! A telegraph for a rig that has no clip for one: the attack's own clip is drawn back during the
//! hold, and waits there until the strike has caught up. No hit moves by it.

use super::{Action, Kit, Length, Look, Playback, Step};
use crate::attack::Phase;
use crate::table::Attack;

/// The share of the way to its first blow at which a clip is taken to be drawn back.
const DRAWN: f64 = 0.6;
/// Seconds of a hold, or of a clip, that are too few to be seen.
const TOO_SHORT: f64 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum WindUp {
    /// The step plays its clip up to this second.
    Draws(f64),
    /// The step goes on with the clip that the last has drawn.
    Releases,
    /// The rig has nothing to draw back.
    Glints,
}

impl WindUp {
    /// The second of the clip to show, where `played` is what it would be with no wind-up, `shown`
    /// what it last was, and `progress` the fraction of the step.
    pub fn clip_time(self, played: f64, shown: f64, progress: f64) -> f64 {
        match self {
            Self::Draws(to) => to * progress * (2.0 - progress),
            Self::Releases => played.max(shown),
            Self::Glints => played,
        }
    }
}

/// `steps[strike]` is the first after the telegraph.
pub fn add(attack: &Attack, kit: &Kit, steps: &mut [Step], strike: usize) {
    let telegraph = &kit.preset.telegraph;
    let has_clip = [&telegraph.hold_clip, &telegraph.rise_clip]
        .into_iter()
        .flatten()
        .any(|it| kit.clip(it).is_some());
    let [.., hold, first] = &mut steps[..=strike] else { return };
    if !telegraph.winds_up || has_clip || hold.seconds(0.0) < TOO_SHORT {
        return;
    }
    let is_blow = |action| match action {
        Action::Event { place, .. } => attack.events[usize::from(place)].verbs.cue.is_none(),
        action => action == Action::Enter(Phase::Active),
    };
    let blow = first.beats.iter().find(|beat| is_blow(beat.action)).map_or(1.0, |beat| beat.at);
    // A clip that travels would leave the body behind.
    let stays = !attack.root_motion && attack.motion_bone.is_none();
    let plays_once =
        |look: &Look| look.playback == Playback::Once && matches!(first.length, Length::Clip(_));
    let clip = first.look.filter(|look| stays && plays_once(look)).and_then(|look| look.clip);
    match clip.map(|clip| clip.length * blow * DRAWN).filter(|&to| to >= TOO_SHORT) {
        Some(to) => {
            (hold.look, hold.wind_up) = (first.look, Some(WindUp::Draws(to)));
            first.wind_up = Some(WindUp::Releases);
        }
        None => hold.wind_up = Some(WindUp::Glints),
    }
}

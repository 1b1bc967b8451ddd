use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How an enemy moves and waits between its attacks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fsm {
    /// The slow pace, as a multiple of `move_speed`.
    #[schemars(range(min = 0))]
    pub walk_speed_mult: f64,
    /// It runs inside this multiple of `attack_range`.
    #[schemars(range(min = 0))]
    pub charge_range_mult: f64,
    /// The fast pace, and a charge's, as a multiple of `move_speed`.
    #[schemars(range(min = 0))]
    pub charge_speed_mult: f64,
    /// The evading pace of an enemy that keeps its distance, as a multiple of `move_speed`.
    #[schemars(range(min = 0))]
    pub evade_speed_mult: f64,
    /// The strafing pace of an enemy that keeps its distance, as a multiple of `move_speed`.
    #[schemars(range(min = 0))]
    pub strafe_speed_mult: f64,
    /// The fewest seconds that it loafs after an attack.
    #[schemars(range(min = 0))]
    pub loaf_duration_min: f64,
    /// The most seconds that it loafs after an attack.
    #[schemars(range(min = 0))]
    pub loaf_duration_max: f64,
    /// Seconds that a hit staggers it.
    #[schemars(range(min = 0))]
    pub hurt_duration: f64,
    /// Seconds that it stands ready before each strike.
    #[schemars(range(min = 0))]
    pub telegraph_hold: f64,
    /// Seconds that an attack clip lasts when the rig lacks it.
    #[schemars(range(min = 0.01))]
    pub attack_fallback_duration: f64,
    /// Metres that a kiting or circling enemy keeps from its target.
    #[schemars(range(min = 0))]
    pub standoff_range: f64,
    /// Metres that it flies above the floor once it is roused.
    #[schemars(range(min = 0))]
    pub hover_height: f64,
    /// Metres at which a disguised enemy shows itself.
    #[schemars(range(min = 0))]
    pub reveal_range: f64,
    /// It gives up on a target more than this many metres away.
    #[schemars(range(min = 0))]
    pub leash_range: Option<f64>,
    /// While idle it stays within this many metres of where it was put. At 0 it stands, and does not turn.
    #[schemars(range(min = 0))]
    pub wander_radius: f64,
    /// Roots it: it faces the target and attacks from where it stands.
    pub stationary: bool,
    /// The token of an entrance that plays once, before anything else.
    pub spawn_clip: Option<String>,
    /// The token of a clip that replaces both walking and running.
    pub move_clip: Option<String>,
    /// The token of a clip that it plays, standing, in place of wandering.
    pub search_clip: Option<String>,
    /// The token of a clip whose first frame is held as the idle.
    pub idle_pose_clip: Option<String>,
    /// False makes an enemy whose preset creeps, such as `missile_tank`, fight as the baseline.
    pub tank_kit: bool,
    /// It moves in hops, as its preset's `hop` gives them.
    pub hops: bool,
    /// At low health it plays dead and flees, as its preset's `play_dead` gives it.
    pub plays_dead: bool,
    /// It warps about its target, as its preset's `warp` gives it.
    pub warps: bool,
    /// It approaches underground, as its preset's `burrow` gives it.
    pub burrows: bool,
    /// It springs back after each attack, as its preset's `backstep` gives it.
    pub backsteps: bool,
    /// It jumps across the navigation links on its way. If not, it walks round them.
    pub uses_links: bool,
    /// If set, it never turns faster than this many degrees a second, not even as it strikes.
    #[schemars(range(min = 0))]
    pub turn_speed_deg: Option<f64>,
    /// It faces its target at once as it strikes, whatever its `turn_speed_deg`.
    pub snaps: bool,
    /// If false, only a break of its poise, a parry or `stagger()` staggers it.
    pub flinches: bool,
    /// Metres from its target at which it waits while it may not attack.
    #[schemars(range(min = 0))]
    pub wait_range: f64,
    /// The token of its clip while its own mine holds it. Its hurt clip, if left out.
    pub frozen_clip: Option<String>,
    /// Seconds over which its pose passes from one clip to the next.
    #[schemars(range(min = 0))]
    pub blend_time: f64,
    /// It measures its rig's walk clips, plays each at the pace of its feet, and turns so that its
    /// feet point the way that it goes.
    pub matches_feet: bool,
    /// Metres a second at which the feet of its walk clips do not slide. With this they play at the
    /// body's pace, and it takes the place of what `matches_feet` measures.
    #[schemars(range(min = 0.01))]
    pub walk_clip_speed: Option<f64>,
    /// The same for its run clip.
    #[schemars(range(min = 0.01))]
    pub run_clip_speed: Option<f64>,
    /// Metres above the floor that a flyer dips to for its attacks.
    #[schemars(range(min = 0))]
    pub strike_height: Option<f64>,
    /// After a fight or a search it walks back to where it was put, and faces as it did.
    pub returns_home: bool,
    /// Seconds that it stands at either end of a `patrol_path` that is not closed.
    #[schemars(range(min = 0))]
    pub patrol_pause: f64,
}

impl Default for Fsm {
    fn default() -> Self {
        Self {
            walk_speed_mult: 0.5,
            charge_range_mult: 2.0,
            charge_speed_mult: 1.5,
            evade_speed_mult: 1.0,
            strafe_speed_mult: 0.7,
            loaf_duration_min: 2.5,
            loaf_duration_max: 4.0,
            hurt_duration: 0.3,
            telegraph_hold: 0.7,
            attack_fallback_duration: 0.8,
            standoff_range: 6.0,
            hover_height: 0.0,
            reveal_range: 3.5,
            leash_range: None,
            wander_radius: 8.0,
            stationary: false,
            spawn_clip: None,
            move_clip: None,
            search_clip: None,
            idle_pose_clip: None,
            tank_kit: true,
            hops: false,
            plays_dead: false,
            warps: false,
            burrows: false,
            backsteps: false,
            uses_links: false,
            turn_speed_deg: None,
            snaps: false,
            flinches: true,
            wait_range: 0.0,
            frozen_clip: None,
            blend_time: 0.0,
            matches_feet: false,
            walk_clip_speed: None,
            run_clip_speed: None,
            strike_height: None,
            returns_home: false,
            patrol_pause: 1.5,
        }
    }
}

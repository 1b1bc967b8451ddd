//! What a horde cannot do of an entry. Keys are listed by what it can do, so a new one is named too.

use serde::Serialize;
use serde_json::Value;

use crate::table::{Aim, Attack, Entry, Fsm, Kind, Movement, Preset, Traits};

const ATTACK_KEYS: &str = "id clip kind windup_frac damage_end_frac hit_half_angle_deg hit_reach \
    damage_mult weight min_range max_range telegraph_hold animation_speed windup_clips recovery_clip \
    knockback knockdown status charge_segments overshoot stop_on_hit max_travel projectile_speed \
    projectile_radius projectile_visual projectile_color hit_height needs_line_of_sight \
    track_until_frac parryable blockable aim duration split shoves_ahead motion_bone";
const FSM_KEYS: &str = "walk_speed_mult charge_range_mult charge_speed_mult evade_speed_mult \
    strafe_speed_mult loaf_duration_min loaf_duration_max hurt_duration telegraph_hold \
    attack_fallback_duration standoff_range stationary move_clip idle_pose_clip tank_kit \
    turn_speed_deg snaps flinches wait_range";
/// The general presets set these. They are about rigs and idle walks, which no horde has.
const IDLE_KEYS: &str = "blend_time matches_feet walk_clip_speed run_clip_speed wander_radius \
    returns_home patrol_pause";
const PRESET_KEYS: &str = "extends summary by_model clips movement keep_distance creep loaf \
    telegraph needs_clear_line projectile_status";
/// These only tune what a key of `fsm` switches on.
const TUNING_KEYS: &str = "spiral hop play_dead warp burrow backstep";
const MOST_ATTACKS: usize = 255;

/// Takes out of `entry` what would change the rest, and returns the names of all that is not done.
pub fn strip(entry: &mut Entry, preset: &Preset) -> Vec<String> {
    let mut names = other_keys(&entry.traits, &Traits::default(), &["senses"]);
    if entry.traits.senses.as_ref().is_some_and(|it| it.sight_angle_deg < 180.0) {
        names.push("senses".into());
    }
    let of_fsm = other_keys(&entry.fsm, &Fsm::default(), &[FSM_KEYS, IDLE_KEYS]);
    names.extend(of_fsm.iter().map(|key| format!("fsm.{key}")));
    let mut of_preset = other_keys(preset, &Preset::default(), &[PRESET_KEYS, TUNING_KEYS]);
    of_preset.extend((preset.movement == Movement::Spiral).then(|| "spiral movement".into()));
    names.extend(of_preset.iter().map(|key| format!("its archetype's {key}")));

    (entry.traits, entry.by_preset) = Default::default();
    let mut kept = 0;
    entry.attacks.retain_mut(|attack| {
        let id = &attack.id;
        let reason = match attack.kind {
            Kind::Lob | Kind::Leap | Kind::None => format!("of the kind {}", attack.kind.name()),
            _ if !attack.is_drawn() || !attack.is_attack() => "no opening attack".into(),
            _ if kept == MOST_ATTACKS => "one too many".into(),
            _ => {
                let mut keys = other_keys(attack, &Attack::default(), &[ATTACK_KEYS]);
                keys.extend((attack.aim == Aim::Lead).then(|| "aim ahead".into()));
                names.extend(keys.iter().map(|key| format!("the {key} of {id:?}")));
                (attack.tech, attack.events, attack.next, attack.when) = Default::default();
                (attack.phases, attack.root_motion, attack.release_clip) = Default::default();
                kept += 1;
                return true;
            }
        };
        names.push(format!("all of {id:?}, which is {reason}"));
        false
    });
    names
}

/// The keys in which `own` differs from `usual`, but for the `known` ones.
fn other_keys<T: Serialize>(own: &T, usual: &T, known: &[&str]) -> Vec<String> {
    let [Ok(Value::Object(own)), Ok(usual)] = [own, usual].map(serde_json::to_value) else {
        return Vec::new();
    };
    let is_known =
        |key: &str| known.iter().flat_map(|it| it.split_whitespace()).any(|it| it == key);
    own.into_iter().filter(|(key, it)| usual[key] != *it && !is_known(key)).map(|it| it.0).collect()
}

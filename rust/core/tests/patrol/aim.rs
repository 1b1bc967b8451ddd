use enemy_attacks_core::patrol::Event;

use crate::level::{Level, standing};

/// The hits of one shot at a target that starts at `x`, `y` and runs right at `speed`.
fn hits(kind: &str, aim: &str, (x, y): (f64, f64), speed: f64) -> usize {
    let attack = format!(r#"{{"kind": "{kind}", "aim": "{aim}", "max_range": 12}}"#);
    let sight = r#""sight": {"width": 20, "height": 20}, "attack_cooldown": 99"#;
    let mut level = Level::flat("sentry", &format!(r#"{{{sight}, "attacks": [{attack}]}}"#));
    level.add_target(x, y);
    level.watch(4.0, |it| it.targets[0].bounds = standing(x + speed * it.time, y));
    assert_eq!(level.times(|it| matches!(it, Event::ShotReleased(_))).len(), 1);
    level.hits().len()
}

#[test]
fn an_aimed_shot_hits_a_target_that_a_level_one_passes_under() {
    assert_eq!(hits("projectile", "facing", (5.0, -4.0), 0.0), 0);
    assert_eq!(hits("projectile", "target", (5.0, -4.0), 0.0), 1);
    assert_eq!(hits("projectile", "target", (0.0, -6.0), 0.0), 1);
}

#[test]
fn only_a_lead_hits_a_target_that_runs() {
    for (kind, place) in [("projectile", (1.0, -6.0)), ("lob", (3.0, 0.0))] {
        assert_eq!(hits(kind, "target", place, 3.0), 0, "{kind}");
        assert_eq!(hits(kind, "lead", place, 3.0), 1, "{kind}");
        assert_eq!(hits(kind, "lead", place, 0.0), 1, "{kind}");
    }
}

#[test]
fn a_target_that_gets_behind_it_in_the_windup_is_safe() {
    assert_eq!(hits("projectile", "lead", (2.0, -3.0), -2.0), 1);
    assert_eq!(hits("projectile", "lead", (2.0, -3.0), -5.0), 0);
}

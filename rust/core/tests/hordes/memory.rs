use enemy_attacks_core::horde::*;
use glam::Vec2;
use serde_json::json;

use crate::field::*;

fn play(horde: &mut Horde, buffer: &mut [f32], ticks: std::ops::Range<u32>) {
    for tick in ticks {
        let at = Vec2::from_angle(tick as f32 / 60.0) * 4.0;
        horde.step(TICK, &[target(at.x, at.y)], Settings::default());
        horde.nearest(at);
        horde.write_2d(buffer, 32.0, 0.0);
        horde.write_3d::<FLOATS_3D>(buffer, 0.0);
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let attacks = json!([{ "id": "bite" }, { "id": "spit", "kind": "projectile", "hit_reach": 4 }]);
    let mut horde = horde(json!({ "archetype": "swarmer", "attacks": attacks }));
    horde.set_level(Boxes::maze(1, 6, 9.0, 0.5).level(&horde));
    spawn_square(&mut horde, 3000, 0.7);
    let mut buffer = vec![0.0; 3000 * FLOATS_3D];
    play(&mut horde, &mut buffer, 0..600);
    let counted = allocation_counter::measure(|| play(&mut horde, &mut buffer, 600..900));
    assert!(horde.attackers() > 0);
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_member_takes_at_most_128_bytes_with_its_sprite() {
    for count in [10_000, 50_000, 100_000] {
        let mut horde = horde(json!({}));
        let counted = allocation_counter::measure(|| {
            spawn_square(&mut horde, count, 0.7);
            play(&mut horde, &mut [], 0..2);
        });
        let each = counted.bytes_current as usize / count;
        println!("{count} members: {each} bytes each");
        assert!(each + 4 * FLOATS_2D <= 128, "{each} bytes for each of {count}");
    }
}

use enemy_attacks_core::horde::*;
use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use crate::field::*;

/// Its level is large enough that a search for paths takes several steps.
fn set_up() -> Horde {
    let spit = json!({ "id": "spit", "kind": "projectile", "hit_reach": 6, "split": 3 });
    let attacks = json!([{ "id": "bite" }, spit, { "id": "ram", "kind": "charge" }]);
    let mut horde = horde(json!({ "archetype": "swarmer", "attacks": attacks }));
    horde.set_level(Boxes::maze(2, 8, 10.0, 0.5).level(&horde));
    horde
}

/// Returns all that a game hears of the tick.
fn play(horde: &mut Horde, tick: u32) -> String {
    let at = Vec2::new(15.0, 15.0) + Vec2::from_angle(tick as f32 / 40.0) * 4.0;
    let id = horde.spawn(Vec2::new((tick * 7 % 30) as f32, (tick * 11 % 30) as f32));
    let hit = tick.is_multiple_of(25).then(|| horde.hit_circle(at, 3.0, 60.0, 5.0));
    let targets = [target(at.x, at.y), target(25.0, 5.0)];
    let settings = Settings { max_attackers: 6, ..Settings::default() };
    horde.step(TICK, &targets[..1 + usize::from(tick % 300 < 200)], settings);
    format!("{id:?} {hit:?} {:?} {:?} {:?}", horde.nearest(at), horde.contacts(), horde.deaths())
}

fn bytes(horde: &Horde) -> Vec<u8> {
    postcard::to_stdvec(&horde.save()).unwrap()
}

#[test]
fn rolling_back_on_every_tick_changes_nothing() {
    let (mut plain, mut rolled) = (set_up(), set_up());
    let (mut saves, mut heard) = (vec![bytes(&plain)], Vec::new());
    for tick in 0..500_u32 {
        heard.push(play(&mut plain, tick));
        saves.push(bytes(&plain));
        let back = tick.saturating_sub(tick % 7);
        rolled.load(postcard::from_bytes(&saves[back as usize]).unwrap()).unwrap();
        for again in back..=tick {
            assert_eq!(play(&mut rolled, again), heard[again as usize], "tick {again}");
        }
        assert!(bytes(&rolled) == bytes(&plain), "tick {tick}");
    }
    let all = heard.concat();
    assert!(all.contains("member: None") && all.contains("member: Some") && plain.count() < 480);
}

#[test]
fn made_up_bytes_are_refused_or_harmless() {
    let (mut horde, mut luck) = (set_up(), Pcg32::seed_from_u64(1));
    let mut walls = Boxes::default();
    walls.wall(Vec2::splat(10.0), Vec2::splat(12.0));
    horde.set_level(walls.level(&horde));
    let mut ticks = 0..;
    while horde.shots().is_empty() || horde.deaths().is_empty() {
        play(&mut horde, ticks.next().unwrap());
    }
    let (sound, mut refused, mut loaded) = (bytes(&horde), 0, 0);
    for _ in 0..3000 {
        let mut forged = sound.clone();
        for _ in 0..luck.random_range(1..4) {
            // The end holds the shots and the paths.
            let from = if luck.random() { 0 } else { forged.len() - 200 };
            forged[luck.random_range(from..sound.len())] = luck.random();
        }
        let Ok(saved) = postcard::from_bytes(&forged) else { continue };
        let before = bytes(&horde);
        if horde.load(saved).is_err() {
            assert!(bytes(&horde) == before);
            refused += 1;
            continue;
        }
        (0..3).for_each(|tick| _ = play(&mut horde, tick));
        let mut buffer = vec![0.0; horde.instance_count() * FLOATS_3D];
        horde.write_2d(&mut buffer, 32.0, 0.0);
        horde.write_3d::<FLOATS_3D>(&mut buffer, 0.0);
        assert!(buffer.iter().all(|it| it.is_finite()));
        loaded += 1;
    }
    assert!(refused > 100 && loaded > 100, "{refused} refused, {loaded} loaded");
}

#[test]
fn a_save_loads_into_a_breed_with_fewer_attacks() {
    let mut old = set_up();
    let has_shot = (0..900).any(|tick| {
        play(&mut old, tick);
        !old.shots().is_empty()
    });
    assert!(has_shot);
    let mut new = horde(json!({}));
    new.load(old.save()).unwrap();
    assert!(new.shots().is_empty() && new.count() == old.count());
    assert!(!run(&mut new, 3.0, &[target(15.0, 15.0)]).is_empty());
}

use Saw::*;
use enemy_attacks_core::fight::Happening;

use crate::support::*;

fn caster(tech: &str) -> Setup {
    Setup::attack(json!({"tech": tech, "hit_reach": 10}))
}

#[test]
fn must_deliver_a_tech_as_the_technique_with_its_element_and_status() {
    for tech in ["barta", "gibarta", "rabarta"] {
        let mut duel = caster(tech).fsm(json!({"stationary": true})).rate(10.0).meet(5.0);
        let hits = duel.run(3000.0).hits();
        assert!(hits.len() > 500);
        assert!(hits.iter().all(|hit| hit.plan.technique().is_some_and(|it| it.element == "ice")));
        let statuses: Vec<_> = hits.iter().filter_map(|hit| hit.status()).collect();
        assert!(statuses.iter().all(|status| status.name == "freeze" && status.duration == 2.0));
        assert_near(statuses.len() as f64 / hits.len() as f64, 0.2, 0.05);
    }
}

#[test]
fn barta_is_one_bolt_at_twenty_metres_a_second_in_place_of_the_kind() {
    for kind in ["melee_arc", "projectile", "lob"] {
        let row = json!({"tech": "barta", "kind": kind, "hit_reach": 10, "projectile_radius": 3});
        let mut duel = Setup::attack(row).swing(8.75);
        duel.run(3.0).assert_at(Hit, 1.05 + 0.4);
        assert_eq!((duel.count(Released), duel.count(Hit)), (1, 1));
    }
}

#[test]
fn gibarta_is_three_waves_of_three_bolts() {
    let mut duel = caster("gibarta").swing(20.0);
    duel.run(3.0);
    assert_eq!(duel.count(Released), 9);
    for (bolt, time) in duel.times(Released).into_iter().enumerate() {
        assert_near(time, 1.05 + 0.15 * (bolt / 3) as f64, TICK);
    }
    duel.assert_at(Ended(ShotEnd::Range), 1.05 + 10.0 / 18.0);
    let mut angles: Vec<_> = duel.shot_ends().iter().map(|end| end.x.atan2(end.z)).collect();
    angles.sort_by(f64::total_cmp);
    for (bolt, angle) in angles.into_iter().enumerate() {
        assert_near(angle, [-0.12, 0.0, 0.12][bolt / 3], 1e-6);
    }
}

#[test]
fn one_cast_resolves_once_for_each_target() {
    for is_dodged in [false, true] {
        let mut duel = caster("gibarta").swing(2.0);
        duel.sandbox.add_player(at(0.0, 8.0));
        duel.dodge(is_dodged).run(1.15).dodge(false).run(3.0);
        assert_eq!(duel.count(Hit) + duel.count(Dodge), 2);
        assert_eq!(duel.hits().iter().any(|hit| hit.target == duel.player), !is_dodged);
    }
}

#[test]
fn rabarta_bursts_all_round_the_caster() {
    let is_hit = |place| {
        let mut duel = caster("rabarta").swing(3.0);
        duel.until(Strike).move_player(place).until(Finished).assert_at(Blast, 1.05);
        duel.count(Hit) == 1
    };
    assert_eq!([at(0.0, -10.5), at(0.0, -10.6)].map(is_hit), [true, false]);
}

#[test]
fn the_game_is_asked_first_and_may_deliver_the_cast_itself() {
    for tech in ["gibarta", "unheard_of"] {
        let mut duel = caster(tech).swing(5.0);
        let player = duel.player;
        duel.run_with(3.0, |fight, entry| {
            if let Happening::Cast(cast) = &entry.event.what {
                assert_eq!(
                    (cast.target, cast.direction, cast.damage),
                    (Some(player), DVec3::Z, 10)
                );
                fight.withhold(entry.event.enemy, cast);
            }
        });
        assert_eq!(duel.story(), [Started, Strike, Opened, Cast, Closed, Finished]);
    }
}

#[test]
fn the_tables_techniques_come_before_the_built_in_ones() {
    let burn = json!({"name": "burn", "chance": 1, "duration": 3});
    let own = json!({"techniques": {"barta": {"element": "fire", "speed": 4, "status": burn}}});
    let mut duel = caster("barta").sections(own).swing(4.75);
    duel.until(Hit).assert_at(Hit, 2.05);
    assert_eq!(duel.hits()[0].status().map(|status| &*status.name), Some("burn"));
}

#[test]
fn an_unknown_technique_is_delivered_by_its_kind() {
    let mut duel = caster("unheard_of").swing(5.0);
    assert_eq!(duel.run(3.0).story(), [Started, Strike, Opened, Cast, Hit, Closed, Finished]);
}

#[test]
fn hurt_or_death_cancels_the_waves_that_have_not_left() {
    // With the shorter clip, the attack is over before its second wave is due.
    for (clip, damage) in [(1.0, 1.0), (1.0, 999.0), (0.1, 1.0), (0.1, 999.0)] {
        let mut duel = caster("gibarta").clips(&[("atk", clip)]).swing(20.0);
        duel.until(Released).run(0.1).hurt(damage);
        assert_eq!(duel.run(2.0).count(Released), 3, "{clip} s, {damage} damage");
    }
}

#[test]
fn a_frozen_caster_holds_its_later_waves_back() {
    let mut duel = caster("gibarta").swing(20.0);
    duel.until(Released).control(|controls| controls.time_scale = 0.0).run(2.0);
    assert_eq!((duel.count(Released), duel.count(Ended(ShotEnd::Range))), (3, 3));
    duel.control(|controls| controls.time_scale = 1.0).run(0.31);
    assert_eq!(duel.count(Released), 9);
}

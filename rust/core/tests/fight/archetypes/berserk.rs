use Saw::*;

use super::*;

fn follower() -> Setup {
    let rows = json!([
        {"id": "shot", "kind": "projectile", "max_range": 12},
        {"id": "blast", "clip": "atk_ji", "berserk_only": true, "hit_reach": 1.5, "damage_mult": 3},
    ]);
    enemy("shooter", rows, &["atk_an", "atk_ji"]).model("shooter")
}

/// Another of its kind, of the model `model`, dies `distance` behind it.
fn lose(duel: &mut Duel, model: &str, distance: f64) {
    let place = duel.enemy().position() - at(0.0, distance);
    let fallen = duel.sandbox.fight.add(follower().model(model).spawn(place));
    duel.command(|fight, _| fight.set_health(fallen, 0));
}

fn bereaved(distance: f64) -> Duel {
    let mut duel = follower().meet(distance);
    lose(&mut duel, "shooter_leader", 5.0);
    duel
}

#[test]
fn a_follower_drops_its_attack_spins_homes_and_explodes_when_its_leader_dies() {
    assert_unlike_baseline(follower(), |setup| {
        let mut duel = setup.meet(10.0);
        duel.until(Strike).forget();
        lose(&mut duel, "shooter_leader", 5.0);
        duel.until(Died);
        assert_eq!(duel.story(), [Cancelled, Blast, Hit, Died]);
        assert_eq!(duel.states(), [State::Chasing, State::Dead]);
        assert_eq!(duel.clips(), ["atk_an", "atk_ji", "ded"]);
        assert!(duel.showing("atk_an").is_still());
        assert_near(duel.showing("atk_an").seconds, 1.0, TICK);
        assert_near(duel.showing("atk_ji").speed(), 1.2 * 4.5, 0.05);
        assert_near(duel.last().distance, 1.5 + 0.5, 0.01);
        assert_eq!(duel.hits()[0].damage, 30);
    });
}

#[test]
fn only_a_leaders_death_within_thirty_metres_sets_it_off() {
    let goes_off = |setup: Setup, model, distance| {
        let mut duel = setup.meet(10.0);
        lose(&mut duel, model, distance);
        duel.enemy().is_berserk()
    };
    assert!(goes_off(follower(), "shooter_leader", 30.0));
    assert!(goes_off(follower().model("shooter_rare"), "shooter_leader_rare", 5.0));
    assert!(!goes_off(follower(), "shooter_leader", 30.1));
    assert!(!goes_off(follower(), "shooter", 5.0));
    assert!(!goes_off(follower().model("shooter_leader"), "shooter_leader", 5.0));
    assert!(!goes_off(follower().entry(json!({"attacks": gun()})), "shooter_leader", 5.0));
}

#[test]
fn it_homes_on_a_target_that_moves() {
    let mut duel = bereaved(10.0);
    duel.run(1.5).move_player(at(-9.0, -4.0)).until(Died);
    assert_eq!(duel.count(Hit), 1);
}

#[test]
fn a_dodge_avoids_the_damage_and_not_the_explosion() {
    assert_eq!(bereaved(6.0).dodge(true).until(Died).story(), [Blast, Dodge, Died]);
}

#[test]
fn the_explosion_hits_all_in_its_radius() {
    let mut duel = bereaved(1.0);
    duel.sandbox.add_player(at(0.0, -2.0));
    duel.sandbox.add_player(at(2.1, 0.0));
    assert_eq!(duel.until(Died).count(Hit), 2);
}

#[test]
fn it_can_be_staggered_or_killed_on_the_way() {
    let mut staggered = bereaved(10.0);
    staggered.run(1.5).hurt(1.0);
    assert_eq!(staggered.until(Died).clips(), ["atk_an", "atk_ji", "dmg", "atk_ji", "ded"]);

    let mut killed = bereaved(10.0);
    killed.run(1.5).hurt(999.0);
    assert_eq!(killed.run(3.0).story(), [Damaged, Died, DeathFinished]);
}

#[test]
fn it_does_not_explode_through_a_wall() {
    let mut duel = follower().level(wall_at(1.0)).meet(1.6);
    lose(&mut duel, "shooter_leader", 5.0);
    assert_eq!(duel.run(5.0).count(Hit), 0);
}

#[test]
fn the_game_may_send_any_enemy_with_an_explosion_berserk() {
    let mut duel = follower().archetype("simple_melee").meet(40.0);
    assert!(duel.command(|fight, id| fight.go_berserk(id)));
    assert_eq!(duel.until(Died).count(Hit), 1);
    assert!(!Setup::plain().meet(5.0).command(|fight, id| fight.go_berserk(id)));
}

use super::*;

fn patrol(setup: &Setup, route: &[DVec3]) -> Duel {
    let mut duel = alone(setup);
    duel.command(|fight, id| fight.set_route(id, route));
    duel
}

fn reach(duel: &mut Duel, place: DVec3) -> f64 {
    wait_for(duel, |it| it.position().distance(place) < 0.31)
}

#[test]
fn after_a_chase_it_goes_home_and_faces_as_it_did() {
    for returns_home in [true, false] {
        let fsm = json!({"returns_home": returns_home, "leash_range": 20, "wander_radius": 0});
        let mut duel = Setup::plain().fsm(fsm).stalk(0.0);
        duel.move_player(at(9.0, 0.0)).run(6.0).move_player(at(500.0, 0.0)).run(12.0);
        let is_back = duel.last().position.length() < 0.11 && duel.last().facing == DVec2::Y;
        assert_eq!((is_back, duel.enemy().errand()), (returns_home, None));
    }
}

#[test]
fn on_its_way_home_it_still_notices() {
    let mut duel = alone(&watcher(json!({})).fsm(json!({"returns_home": true})));
    make_noise(&mut duel, at(8.0, 0.0), 9.0);
    wait_for(&mut duel, |it| it.errand() == Some(Errand::Returning));
    duel.move_player(at(0.0, 5.0)).until(Saw::Hit);
}

#[test]
fn it_walks_an_open_route_to_and_fro_and_pauses_only_at_the_ends() {
    for pause in [0.0, 3.0] {
        let route = [at(0.0, 0.0), at(6.0, 0.0), at(6.0, 6.0)];
        let mut duel = patrol(&Setup::plain().fsm(json!({"patrol_pause": pause})), &route);
        reach(&mut duel, route[2]);
        for _ in 0..2 {
            assert_near(reach(&mut duel, route[1]), 3.6 + pause, 0.3);
            assert_near(reach(&mut duel, route[0]), 3.8, 0.3);
            assert_near(reach(&mut duel, route[2]), 7.5 + pause, 0.4);
        }
        assert!(duel.states().is_empty() && duel.clips().contains(&"wat") == (pause > 0.0));
    }
}

#[test]
fn it_goes_round_a_closed_route_and_keeps_it_through_a_fight_and_a_reset() {
    let route = [at(0.0, 0.0), at(6.0, 0.0), at(6.0, 6.0), at(0.0, 0.0)];
    let setup = Setup::plain().fsm(json!({"leash_range": 20}));
    let mut duel = patrol(&setup, &route);
    for &place in route.iter().chain(&route[1..]) {
        assert!(reach(&mut duel, place) < 6.0);
    }
    assert_eq!(duel.clips(), ["wlk"]);
    duel.move_player(at(12.0, 7.0)).until(Saw::Hit).move_player(at(500.0, 0.0));
    wait_for(&mut duel, |it| it.errand() == Some(Errand::Patrolling));
    assert_eq!(duel.enemy().destination(), Some(route[2]), "it takes it up at the nearest point");
    duel.command(|fight, id| fight.reset(id, setup.spawn(DVec3::ZERO)));
    assert!(reach(&mut duel, route[1]) < 4.5);
}

#[test]
fn odd_routes_do_no_harm() {
    let mut duel = patrol(&Setup::plain(), &[DVec3::NAN, at(3.0, 0.0), at(3.0, 0.0)]);
    duel.run(3.0).forget().run(20.0);
    assert!(duel.throughout().is_still() && duel.last().position.x > 2.6, "one point is a post");
    let rooted = Setup::plain().fsm(json!({"stationary": true}));
    assert_eq!(patrol(&rooted, &[at(3.0, 0.0)]).run(1.0).enemy().errand(), None);
    let mut walled = patrol(&Setup::plain().level(wall_at(3.0)), &[at(0.0, 0.0), at(0.0, 6.0)]);
    walled.run(4.0);
    assert!(reach(&mut walled, DVec3::ZERO) > 5.0, "it turns back from a point beyond its reach");
}

use enemy_attacks_core::fight::Explanation;

use super::*;

fn explain(duel: &mut Duel) -> Explanation {
    duel.sandbox.fight.explain(duel.id).expect("it is in the fight")
}

fn causes(duel: &mut Duel) -> Vec<&'static str> {
    explain(duel).attacks.iter().map(|it| it.cause).collect()
}

#[test]
fn each_attack_names_its_band_cooldown_or_condition() {
    let rows = json!([
        {"id": "cut", "cooldown": 9},
        {"id": "bolt", "kind": "projectile", "min_range": 5, "max_range": 9},
        {"id": "rage", "when": {"hp_below": 0.5}},
        {"id": "finisher", "opener": false},
    ]);
    let fsm = json!({"stationary": true, "loaf_duration_min": 0, "loaf_duration_max": 0});
    let mut duel = Setup::attacks(rows).fsm(fsm).meet(1.5);
    assert_eq!(causes(duel.until(Saw::Strike)), ["playing", "band", "condition", "condition"]);
    let explanation = explain(duel.run(1.2));
    assert_eq!(explanation.target, Some(duel.player));
    assert_eq!(explanation.about_target, "1.5 m away, its nearest foe");
    let texts: Vec<_> = explanation.attacks.iter().map(|it| &it.text).collect();
    let expected = [
        "its cooldown, 7.8 s left",
        "too near for its band, 5.0 to 9.0 m",
        "needs health at 50% or less",
    ];
    assert_eq!(texts[..3], expected);
    let far = explain(duel.move_player(at(0.0, 7.0)));
    assert_eq!(far.attacks[1].text, "attack_cooldown, 0.3 s left");
}

#[test]
fn it_names_a_turn_a_wall_and_the_games_switch() {
    let mut duel = Setup::plain().stalk(3.0);
    assert_eq!(explain(duel.run(1.0)).attacks[0].text, "can_attack is off");
    duel.sandbox.fight.settings_mut().max_attackers = 1;
    let slow = Setup::attack(json!({"telegraph_hold": 9})).spawn(at(0.0, 4.5));
    duel.sandbox.fight.add(slow);
    assert_eq!(causes(duel.run(1.0).control(|it| it.can_attack = true).run(0.1)), ["turn"]);

    let row = json!({"kind": "projectile", "max_range": 9, "needs_line_of_sight": true});
    assert_eq!(causes(Setup::attack(row).level(wall_at(3.0)).meet(6.0).run(0.5)), ["line"]);
}

#[test]
fn it_says_why_it_has_not_noticed() {
    let setup = watcher(json!({"sight_angle_deg": 40})).level(wall_at(3.0));
    for (metres, why) in
        [(20.0, "beyond 15.0 m"), (-5.0, "outside its cone"), (5.0, "behind a wall")]
    {
        let about = explain(setup.meet(metres).run(0.1)).about_target;
        assert!(about.contains(why), "{about}");
    }
}

#[test]
fn no_attack_is_called_ready_for_long_and_asking_changes_nothing() {
    let rows = json!([{"cooldown": 3}, {"id": "shot", "kind": "projectile", "min_range": 4, "max_range": 9}]);
    for archetype in enemy_attacks_core::table::Table::general_presets() {
        let setup = Setup::attacks(rows.clone()).archetype(archetype);
        let (mut duel, mut ready_for) = (setup.meet(8.0), 0);
        for _ in 0..3000 {
            duel.step();
            ready_for = if causes(&mut duel).contains(&"ready") { ready_for + 1 } else { 0 };
            assert!(ready_for <= 2, "{archetype} is held back by something that it does not name");
        }
        assert!(duel.count(Saw::Started) > 2 && duel.frames == setup.meet(8.0).run(30.0).frames);
    }
}

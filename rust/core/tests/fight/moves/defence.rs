//! Poise, armour, guards, parts, reactions and phases.

use enemy_attacks_core::fight::Damage;

use super::*;

fn standing(entry: Value) -> Duel {
    let rows = json!([{"id": "cut"}, {"id": "riposte", "opener": false}]);
    let mut duel = Setup::attacks(rows)
        .entry(entry)
        .clips(&[("reel", 1.0)])
        .stats(|it| it.hp_base = 1000.0)
        .stalk(2.0);
    duel.fix_in_place();
    duel
}

/// One that leads itself, with the player out of its range.
fn answering(entry: Value) -> Duel {
    let rows = json!([{"id": "cut"}, {"id": "riposte", "opener": false}]);
    let mut duel = Setup::attacks(rows).entry(entry).fsm(json!({"stationary": true})).meet(9.0);
    duel.run(0.1);
    duel
}

impl Duel {
    fn deal(&mut self, amount: f64, change: impl FnOnce(&mut Damage)) -> i64 {
        let mut damage = Damage::new(amount, DVec3::ZERO);
        change(&mut damage);
        self.command(|fight, id| fight.deal(id, &damage))
    }

    fn hit_from(&mut self, degrees: f64) -> i64 {
        self.deal(10.0, |it| it.origin = Some(bearing(degrees, 2.0)))
    }
}

#[test]
fn only_the_hit_that_uses_up_the_poise_staggers_and_that_refills_it() {
    let mut duel = standing(json!({"poise": {"max": 25}}));
    let mut hit = |poise| {
        duel.deal(10.0, |it| it.poise = poise);
        (duel.state(), duel.enemy().poise().unwrap())
    };
    assert_eq!(
        [hit(None), hit(Some(1.0)), hit(None)],
        [15.0, 14.0, 4.0].map(|it| (State::Idle, it))
    );
    assert_eq!(hit(None), (State::Hurt, 25.0));
    assert_eq!(duel.notices().last(), Some(&&Notice::PoiseBroken));
}

#[test]
fn poise_comes_back_after_its_delay() {
    let mut duel = standing(json!({"poise": {"max": 30, "regen": 5, "delay": 1}}));
    duel.hurt(20.0);
    for (seconds, poise) in [(1.0, 10.0), (2.0, 20.0), (9.0, 30.0)] {
        assert_near(duel.run(seconds).enemy().poise().unwrap(), poise, 1e-6);
    }
}

#[test]
fn a_break_has_its_own_clip_length_weakness_and_grace() {
    let poise = json!({"max": 5, "break_clip": "reel", "break_duration": 2, "break_vulnerable_mult": 3, "grace": 4});
    let mut duel = standing(json!({"poise": poise}));
    duel.hurt(5.0);
    assert_eq!((duel.run(1.9).last().clip.clone(), duel.hurt(10.0)), ("reel".into(), 30));
    assert_eq!((duel.run(0.2).hurt(10.0), duel.state()), (10, State::Idle));
    assert_eq!((duel.run(2.0).hurt(10.0), duel.state()), (10, State::Hurt));
}

#[test]
fn armour_and_invulnerability_hold_for_their_spans() {
    let hit_at = |row: Value, time: f64| {
        let mut duel = Setup::attack(row).swing(9.0);
        (duel.run(time).hurt(10.0), duel.state() == State::Hurt)
    };
    for (key, taken) in [("armor", 10), ("invulnerable", 0)] {
        let outcomes = [0.3, 0.85, 1.0, 1.35].map(|time| hit_at(json!({key: [0.2, 0.6]}), time));
        assert_eq!(outcomes, [(10, true), (10, true), (taken, false), (10, true)]);
        assert_eq!(hit_at(json!({key: [0, 0.6]}), 0.3), (taken, false));
    }
}

#[test]
fn a_stagger_ignores_poise_and_with_a_duration_armour_too() {
    let setup =
        Setup::attack(json!({"armor": [0, 1]})).entry(json!({"poise": {}})).clips(&[("reel", 1.0)]);
    let mut duel = setup.stalk(9.0);
    duel.command(|fight, id| fight.stagger(id, DVec3::ZERO));
    assert_eq!(duel.state(), State::Hurt);

    let mut duel = setup.swing(9.0);
    duel.command(|fight, id| fight.stagger(id, DVec3::ZERO));
    assert_eq!(duel.control(|it| it.can_stagger = false).state(), State::Attacking);
    duel.command(|fight, id| fight.stagger_for(id, DVec3::ZERO, Some(1.5), Some("reel")));
    assert_near(duel.run(3.0).in_state(State::Hurt).seconds, 1.5, TICK);
    assert_eq!(duel.in_state(State::Hurt).clips(), ["reel"]);
}

#[test]
fn an_action_plays_once_and_only_when_it_is_free() {
    let mut duel = standing(json!({}));
    assert!(!duel.command(|fight, id| fight.play_action(id, "dance")));
    assert!(duel.command(|fight, id| fight.play_action(id, "reel")));
    assert_near(duel.run(2.0).showing("reel").seconds, 1.0, TICK);
    duel.start_attack(None);
    assert!(!duel.command(|fight, id| fight.play_action(id, "reel")));
}

#[test]
fn a_guard_blocks_what_comes_from_the_front() {
    let guard = || {
        standing(
            json!({"guard": {"angle_deg": 40, "damage_mult": 0.2, "clip": "reel"}, "poise": {}}),
        )
    };
    assert_eq!([39.0, -39.0, 41.0, 180.0].map(|degrees| guard().hit_from(degrees)), [2, 2, 10, 10]);
    assert_eq!(guard().deal(10.0, |it| it.knockback = at(0.0, -1.0)), 2);
    assert_eq!(guard().hurt(10.0), 10);
    assert_eq!(guard().deal(10.0, |it| (it.knockback, it.unblockable) = (at(0.0, -1.0), true)), 10);

    let mut duel = guard();
    let player = duel.player;
    assert_eq!(duel.deal(10.0, |it| it.source = Some(player)), 2);
    assert_eq!((duel.enemy().poise(), duel.run(0.1).last().clip.as_str()), (Some(20.0), "reel"));
    assert!(matches!(duel.notices()[0], Notice::Guarded { taken: 2, .. }));
    duel.start_attack(None);
    assert_eq!(duel.hit_from(0.0), 10);
}

#[test]
fn a_guard_blocks_by_its_chance() {
    let mut duel = standing(json!({"guard": {"chance": 0.7}}));
    duel.control(|it| it.can_stagger = false).command(|fight, id| fight.set_health(id, 99_999));
    assert_near((0..1000).filter(|_| duel.hit_from(0.0) == 0).count() as f64, 700.0, 50.0);
}

#[test]
fn a_part_takes_its_own_damage_and_its_break_changes_the_attacks() {
    let rows = json!([
        {"id": "lash", "when": {"part_intact": "tail"}},
        {"id": "bite", "when": {"part_broken": "tail"}},
        {"id": "howl", "opener": false},
    ]);
    let tail = json!({"damage_mult": 2, "health": 30, "on_break": "howl"});
    let mut duel = Setup::attacks(rows).entry(json!({"parts": {"tail": tail}})).meet(2.0);
    duel.until(Finished);
    assert_eq!(
        (duel.deal(10.0, |it| it.part = Some("tail")), duel.enemy().part_health("tail")),
        (20, Some(10))
    );
    duel.deal(10.0, |it| it.part = Some("tail"));
    assert!(duel.notices().contains(&&Notice::PartBroken("tail".into())));
    assert_eq!(duel.run(20.0).attack_ids()[..4], ["lash", "howl", "bite", "bite"]);
}

#[test]
fn a_reaction_answers_its_word_and_no_other() {
    type Cause = fn(&mut Duel);
    let causes: [(&str, Cause); 5] = [
        ("hurt", |duel| _ = duel.hurt(1.0)),
        ("guarded", |duel| _ = duel.hit_from(0.0)),
        ("poise_broken", |duel| _ = duel.hurt(40.0)),
        ("taunted", |duel| _ = duel.command(|fight, id| fight.notify(id, "taunted"))),
        ("parried", |duel| {
            _ = duel
                .move_player(at(0.0, 2.0))
                .answer(Answer::Parried)
                .until(Dodge)
                .move_player(at(0.0, 9.0))
        }),
    ];
    for (on, _) in causes {
        for (word, cause) in causes {
            let mut duel = answering(
                json!({"guard": {}, "poise": {}, "reactions": [{"on": on, "attack": "riposte"}]}),
            );
            cause(&mut duel);
            let is_due = on == word || (on, word) == ("hurt", "poise_broken");
            assert_eq!(duel.run(2.0).attack_ids().contains(&"riposte"), is_due, "{on}, {word}");
        }
    }
}

#[test]
fn a_reaction_minds_its_chance_cooldown_and_conditions() {
    let answers = |more: Value| {
        let mut duel = answering(
            json!({"reactions": [merged(json!({"on": "boo", "attack": "riposte"}), more)]}),
        );
        (0..4).filter(|_| duel.run(3.0).command(|fight, id| fight.notify(id, "boo"))).count()
    };
    let limits = [
        json!({}),
        json!({"chance": 0}),
        json!({"cooldown": 5}),
        json!({"when": {"max_range": 3}}),
    ];
    assert_eq!(limits.map(answers), [4, 0, 2, 0]);
}

#[test]
fn one_blow_skips_no_phase_and_each_has_its_own_attacks() {
    let rows = json!([
        {"id": "early", "phases": ["a"]},
        {"id": "late", "phases": ["c"]},
        {"id": "bow", "opener": false},
        {"id": "roar", "opener": false},
        {"id": "rage", "opener": false},
    ]);
    let phases = json!([
        {"id": "a", "enter": "bow"},
        {"id": "b", "hp_frac": 0.6, "enter": "roar"},
        {"id": "c", "hp_frac": 0.3, "enter": "rage", "damage_mult": 2},
    ]);
    let mut duel = Setup::attacks(rows).entry(json!({"phases": phases})).meet(2.0);
    duel.until(Finished).until(Finished).hurt(80.0);
    assert_eq!(duel.run(15.0).attack_ids()[..5], ["bow", "early", "roar", "rage", "late"]);
    assert_eq!((duel.enemy().boss_phase(), duel.hits().last().unwrap().damage), (Some("c"), 20));
}

#[test]
fn a_phase_may_come_by_time_and_change_its_pace() {
    let late = json!({"id": "b", "after": 2, "speed_mult": 2, "fsm": {"walk_speed_mult": 1}});
    let mut duel = Setup::plain().entry(json!({"phases": [{"id": "a"}, late]})).stalk(99.0);
    duel.command(|fight, id| fight.alert(id, None));
    assert_near(duel.run(1.9).last().velocity.length(), 1.5, 1e-6);
    assert_near(duel.run(0.3).last().velocity.length(), 6.0, 1e-6);
}

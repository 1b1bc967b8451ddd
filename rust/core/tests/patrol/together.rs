//! Several guards stepped together: turns, sleep, shots and the one queue of events.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::patrol::{Event, Guard, Guards, Happening, State, Target, View, World};

use crate::level::{BODY, Lines, TILE, kit, outline, standing};

const TICK: f64 = 1.0 / 60.0;

/// Guards 0 and up at the origin, and a target `x` tiles to their right.
struct Pack {
    guards: Guards,
    lines: Lines,
    target: Target,
    max_attackers: u32,
    paused: Option<u64>,
}

impl Pack {
    fn new(logic: &str, count: u64, x: f64) -> Self {
        let mut guards = Guards::default();
        for id in 0..count {
            let kit = kit(logic, r#"{"attack_cooldown": 0}"#);
            guards.insert(id, Guard::new(kit, standing(0.0, 0.0), false, id));
            guards.set_present(id, true);
        }
        let lines = Lines { solid: outline(&[(-500.0, 0.0), (500.0, 0.0)]), one_way: Vec::new() };
        let target = Target { id: 9, bounds: standing(x, 0.0), crowded: false };
        Self { guards, lines, target, max_attackers: 0, paused: None }
    }

    /// As `new`, with a guard for each of `overrides`.
    fn of(overrides: &[&str], x: f64) -> Self {
        let mut pack = Self::new("officer", 0, x);
        for (id, overrides) in (0..).zip(overrides) {
            let guard = Guard::new(kit("officer", overrides), standing(0.0, 0.0), false, id);
            pack.guards.insert(id, guard);
            pack.guards.set_present(id, true);
        }
        pack
    }

    /// The least distance in tiles between two of its guards' sides.
    fn least_gap(&self) -> f64 {
        let place = |id| self.guards.get(id).unwrap().bounds().centre().x / TILE;
        let mut places: Vec<_> = self.guards.awake().map(place).collect();
        places.sort_by(f64::total_cmp);
        places.windows(2).map(|pair| pair[1] - pair[0] - BODY.x).fold(f64::INFINITY, f64::min)
    }

    fn step(&mut self, seconds: f64) -> Vec<(u64, Happening)> {
        let Self { guards, lines: terrain, .. } = self;
        let (targets, difficulty) = (&[self.target], Difficulty::Normal);
        let world = &mut World { terrain, targets, quarry: None, difficulty };
        let running: Vec<_> = guards.awake().filter(|&id| Some(id) != self.paused).collect();
        guards.begin_step(self.max_attackers, running.iter().copied());
        for shot in guards.shots().collect::<Vec<_>>() {
            guards.fly_shot(shot, seconds, world);
        }
        let mut events = Vec::new();
        for id in running {
            guards.change(id, |guard| guard.begin_step(seconds, 1.0, world.terrain));
            while guards.advance(id, world) {
                events.extend(std::iter::from_fn(|| guards.next_event()));
            }
        }
        events.extend(std::iter::from_fn(|| guards.next_event()));
        events
    }

    fn run(&mut self, ticks: u32) -> Vec<(u64, Happening)> {
        (0..ticks).flat_map(|_| self.step(TICK)).collect()
    }

    fn attackers(&self) -> Vec<u64> {
        let is_attacking = |&id: &u64| self.guards.get(id).unwrap().state() == State::Attack;
        self.guards.awake().filter(is_attacking).collect()
    }
}

#[test]
fn no_more_attack_than_may_and_a_paused_guard_holds_no_turn() {
    let mut pack = Pack { max_attackers: 2, ..Pack::new("officer", 5, 1.0) };
    pack.run(30);
    assert_eq!(pack.attackers(), [0, 1]);
    pack.paused = Some(0);
    pack.run(1);
    assert_eq!(pack.attackers(), [0, 1, 2]);
}

#[test]
fn every_guard_gets_a_turn() {
    let mut pack = Pack { max_attackers: 1, ..Pack::new("officer", 4, 1.0) };
    let is_start = |(_, what): &(u64, _)| matches!(what, Happening::Guard(Event::AttackStarted(_)));
    let starters: Vec<_> = pack.run(300).into_iter().filter(is_start).map(|(id, _)| id).collect();
    assert_eq!(starters[..5], [0, 1, 2, 3, 0]);
}

#[test]
fn a_shot_outlasts_its_guard() {
    let mut pack = Pack::new("soldier", 1, 6.0);
    while pack.guards.shots().next().is_none() {
        pack.step(TICK);
    }
    pack.guards.remove(0);
    let events = pack.run(120);
    let [(0, Happening::ShotContact(hit)), (0, Happening::ShotEnded { reason, .. })] = &events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!((hit.target, *reason), (9, "contact"));
    assert!(pack.guards.is_empty());
}

#[test]
fn a_guard_sleeps_far_from_the_view_until_that_nears_or_it_gets_an_order() {
    let mut pack = Pack::new("sentry", 2, 100.0);
    pack.run(2);
    let [near, far] = [0.0, 50.0].map(|x| View(standing(x, 0.0)));
    assert!(!pack.guards.sleep_if_far(0, 7, near));
    assert!(pack.guards.sleep_if_far(0, 7, far) && pack.guards.sleep_if_far(1, 7, far));
    pack.guards.wake_near(|_| Some(far));
    pack.guards.change(1, Guard::kill);
    assert_eq!(pack.guards.awake().collect::<Vec<_>>(), [1]);
    pack.guards.wake_near(|_| Some(near));
    assert!(!pack.guards.is_asleep(0));
}

#[test]
fn an_attack_finishes_before_the_state_changes() {
    let events = Pack::new("officer", 1, 1.0).run(90);
    let is_end = |(_, what): &_| matches!(what, Happening::Guard(Event::AttackFinished(_)));
    let next = &events[events.iter().position(is_end).unwrap() + 1].1;
    assert_eq!(*next, Happening::Guard(Event::StateChanged(State::Attack, State::Chase)));
}

#[test]
fn a_step_of_any_length_has_few_events() {
    assert!((100..1000).contains(&Pack::new("officer", 1, 1.0).step(1e12).len()));
}

const APART: &str = r#"{"spacing": 0.25, "hearing": {"width": 30}}"#;

#[test]
fn guards_that_keep_apart_queue_and_the_next_steps_up_when_the_first_dies() {
    let (mut queue, mut heap) = (Pack::of(&[APART; 5], 5.0), Pack::of(&["{}"; 5], 5.0));
    queue.run(600);
    heap.run(600);
    assert!((0.24..0.3).contains(&queue.least_gap()), "{}", queue.least_gap());
    assert_eq!(heap.least_gap(), -BODY.x);
    let mut killed = Vec::new();
    for _ in 0..1200 {
        queue.run(1);
        for id in queue.attackers() {
            queue.guards.change(id, Guard::kill);
            killed.push(id);
        }
    }
    assert_eq!(killed.len(), 5);
}

#[test]
fn on_patrol_they_part_and_then_turn_at_each_other() {
    let mut pack = Pack::of(&[APART; 4], 400.0);
    pack.lines.solid = outline(&[(-4.0, 0.0), (4.0, 0.0)]);
    pack.run(300);
    let mut turns = 0;
    for _ in 0..1800 {
        let faced_left = pack.guards.get(1).unwrap().faces_left();
        pack.run(1);
        turns += u32::from(faced_left != pack.guards.get(1).unwrap().faces_left());
        assert!(pack.least_gap() > 0.2, "{}", pack.least_gap());
    }
    assert!(turns > 5, "{turns}");
}

#[test]
fn a_swordsman_passes_an_archer_who_would_keep_him_out_of_reach() {
    let archer = r#"{"spacing": 0.25, "attacks": [{"kind": "projectile"}]}"#;
    let mut pack = Pack::of(&[APART, archer], 5.0);
    let is_his_attack = |(id, what): &(u64, Happening)| {
        *id == 0 && matches!(what, Happening::Guard(Event::Contact(_)))
    };
    assert!(pack.run(300).iter().any(is_his_attack));
}

#[test]
fn guards_of_different_levels_do_not_keep_apart() {
    let mut pack = Pack::of(&[APART; 2], 5.0);
    pack.guards.set_level(1, 7);
    pack.run(300);
    assert_eq!(pack.least_gap(), -BODY.x);
}

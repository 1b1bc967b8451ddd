//! Several guards stepped together: turns, sleep, shots and the one queue of events.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::patrol::{Event, Guard, Guards, Happening, State, Target, View, World};

use crate::level::{Lines, kit, outline, standing};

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

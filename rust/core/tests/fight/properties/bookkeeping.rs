//! Every attack ends exactly once, and every window closes, whatever the game does and when.

use std::sync::Arc;

use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::fight::{EnemyId, Fight, Happening};
use enemy_attacks_core::kit::Kit;
use proptest::collection::vec;

use super::*;

#[derive(Debug, Clone, Copy)]
enum Meddling {
    Hit,
    Stagger,
    Kill,
    Start,
    Cancel,
    Alert,
    Berserk,
    Reset,
    Reload,
    ChangeRig,
    Hide,
    Reveal,
    Teleport,
    Lead(bool),
    TimeScale(f64),
    Pause(bool),
}

fn meddling() -> impl Strategy<Value = Option<Meddling>> {
    use Meddling::*;
    let all = vec![
        Hit,
        Stagger,
        Kill,
        Start,
        Start,
        Start,
        Cancel,
        Alert,
        Berserk,
        Reset,
        Reset,
        Reload,
        ChangeRig,
        Hide,
        Reveal,
        Reveal,
        Teleport,
        Lead(true),
        Lead(false),
        TimeScale(0.0),
        TimeScale(1.0),
        TimeScale(3.0),
        Pause(true),
        Pause(false),
        Pause(false),
    ];
    prop::option::weighted(0.3, select(all))
}

struct Meddler {
    spawn: Spawn,
    kits: [Arc<Kit>; 2],
}

impl Meddler {
    fn meddle(&self, fight: &mut Fight, id: EnemyId, meddling: Meddling) {
        let mut controls = *fight.enemy(id).expect("the enemy").controls();
        match meddling {
            Meddling::Hit => _ = fight.take_hit(id, 25.0, at(3.0, 1.0)),
            Meddling::Stagger => fight.stagger(id, DVec3::ZERO),
            Meddling::Kill => fight.set_health(id, 0),
            Meddling::Start => _ = fight.start_attack(id, None),
            Meddling::Cancel => fight.cancel_attack(id),
            Meddling::Alert => fight.alert(id, None),
            Meddling::Berserk => _ = fight.go_berserk(id),
            Meddling::Reset => return fight.reset(id, self.spawn.clone()),
            Meddling::Reload => fight.set_kit(id, self.kits[0].clone()),
            Meddling::ChangeRig => fight.set_kit(id, self.kits[1].clone()),
            Meddling::Hide => fight.make_dormant(id),
            Meddling::Reveal => fight.reveal(id, 0.1),
            Meddling::Teleport => fight.place(id, DVec3::new(1.0, 0.5, 1.0), DVec2::X),
            Meddling::Lead(is_led) => controls.autonomous = !is_led,
            Meddling::TimeScale(scale) => controls.time_scale = scale,
            Meddling::Pause(is_paused) => controls.running = !is_paused,
        }
        fight.set_controls(id, controls);
    }
}

/// Follows the events as a listener would, and fails at the first that makes no sense.
fn audit(duel: &Duel) {
    use Phase::*;
    let (mut phase, mut state) = (None, State::Idle);
    for entry in duel.log() {
        if let Happening::StateChanged(from, to) = entry.event.what {
            assert!(from == state && to != from, "{from:?} to {to:?}, while {state:?}");
            state = to;
        }
        phase = match (phase, Saw::of(entry)) {
            (None, Saw::Started) => Some(Telegraph),
            (Some(Telegraph), Saw::Strike) => Some(Windup),
            (Some(Windup), Saw::Opened) => Some(Active),
            (Some(Active), Saw::Closed) => Some(Recovery),
            (Some(Recovery), Saw::Finished) => None,
            (Some(Telegraph | Windup | Recovery), Saw::Cancelled) => None,
            (
                _,
                saw @ (Saw::Started
                | Saw::Strike
                | Saw::Opened
                | Saw::Closed
                | Saw::Finished
                | Saw::Cancelled),
            ) => {
                panic!("{saw:?} during {phase:?}")
            }
            _ => phase,
        };
    }
    assert_eq!((phase, state), (None, duel.state()));
    assert_eq!(duel.count(Saw::Released), duel.shot_ends().len());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_attack_ends_once_and_every_window_closes(
        setup in enemy(), other in enemy(), rate in select(&[10.0, 60.0][..]),
        between_steps in vec(meddling(), 40), in_handlers in vec(meddling(), 0..120),
    ) {
        let mut setup = setup.rate(rate).level(wall_at(6.0));
        let rows = setup.table["enemies"]["it"]["attacks"].as_array_mut().expect("rows");
        rows.push(json!({"id": "blast", "berserk_only": true}));
        let kits = [other.kit(), other.without_clips().kit()];
        let meddler = Meddler { spawn: setup.spawn(DVec3::ZERO), kits };
        let (mut duel, mut in_handlers) = (setup.swing(2.5), in_handlers.into_iter());
        duel.control(|controls| controls.can_attack = true);
        for meddling in between_steps {
            if let Some(meddling) = meddling {
                meddler.meddle(&mut duel.sandbox.fight, duel.id, meddling);
            }
            duel.run_with(0.5, |fight, entry| {
                if let Some(meddling) = in_handlers.next().flatten() {
                    meddler.meddle(fight, entry.event.enemy, meddling);
                }
            });
        }
        // Left in peace, whatever it is in the middle of comes to its end.
        duel.control(|controls| {
            (controls.running, controls.time_scale, controls.can_attack) = (true, 1.0, false);
        });
        audit(duel.run(15.0));
    }
}

#[test]
fn a_handler_that_keeps_restarting_the_attack_cannot_hang_a_step() {
    let mut duel = Setup::attack(json!({"telegraph_hold": 0})).swing(1.5);
    duel.run_with(0.1, |fight, entry| {
        if Saw::of(entry) == Saw::Strike {
            fight.cancel_attack(entry.event.enemy);
            fight.start_attack(entry.event.enemy, None);
        }
    });
    audit(duel.run(3.0));
}

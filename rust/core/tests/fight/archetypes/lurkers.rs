//! The mimic and the lily, who lie in wait.

use Saw::*;

use super::*;

fn mimic() -> Setup {
    enemy("box_mimic", json!([{}]), &["tk1", "tk2", "wlk1", "wlk2"])
}

const ASLEEP: &str = "waitc_re2_b_root";
const WAKING: &str = "wake_re2_b_root";
const AWAKE: &str = "waito_re2_b_root";
const BITING: &str = "attack_re2_b_root";
const FLINCHING: &str = "damege_re2_b_root";
const DYING: &str = "die_re2_b_root";

fn lily() -> Setup {
    let rows = json!([{"id": "bite"}, {"id": "spit", "kind": "projectile", "min_range": 3, "max_range": 9}]);
    let clips = [ASLEEP, WAKING, AWAKE, BITING, FLINCHING, DYING].map(|name| (name, 1.0));
    enemy("unique", rows, &[]).model("poison_lily").without_clips().clips(&clips)
}

fn is_disguised(duel: &Duel) -> bool {
    let frame = duel.last();
    (frame.state, frame.clip.as_str(), frame.playback) == (State::Idle, "stt", Playback::Still)
}

#[test]
fn box_mimic_is_blind_and_still_outside_its_reveal_range_but_for_a_sway() {
    assert_unlike_baseline(mimic().rate(10.0).difficulty(Difficulty::SuperHard), |setup| {
        let mut duel = setup.meet(3.51);
        assert!(is_disguised(duel.run(2.9)));
        assert!(duel.run(5000.0).throughout().is_still() && duel.states().is_empty());
        assert_eq!(duel.throughout().clips(), ["stt", "wlk2"]);
        let (sways, chances) = (duel.showing("wlk2").seconds, duel.showing("stt").seconds / 5.0);
        assert_near(sways / chances, 0.35, 0.05);
    });
}

#[test]
fn box_mimic_pops_out_at_its_reveal_range_and_then_fights_on_its_own_clips() {
    assert_unlike_baseline(mimic(), |setup| {
        let mut duel = setup.meet(3.5);
        assert_eq!(duel.until(Hit).clips(), ["stt", "wlk1", "tk1", "atk"]);
        assert_near(duel.showing("stt").seconds, 1.2, TICK);
        assert!(duel.showing("stt").all(|frame| frame.playback == Playback::Once));
        assert_ne!(duel.move_player(at(0.0, 30.0)).run(10.0).state(), State::Idle);
    });
}

#[test]
fn box_mimic_hides_again_if_the_target_backs_off_during_its_display() {
    assert_unlike_baseline(mimic(), |setup| {
        let mut duel = setup.meet(3.0);
        duel.run(0.5).move_player(at(0.0, 5.3)).run(1.5);
        assert_eq!(duel.clips(), ["stt", "tk2", "stt"]);
        assert!(is_disguised(&duel) && duel.throughout().is_still());
        assert!(
            !setup.meet(3.0).run(0.5).move_player(at(0.0, 5.2)).run(1.5).clips().contains(&"tk2")
        );
    });
}

#[test]
fn box_mimic_shows_itself_when_it_is_hit_from_afar() {
    assert_unlike_baseline(mimic(), |setup| {
        let mut duel = setup.meet(10.0);
        duel.hurt(1.0);
        assert_eq!(duel.run(2.0).clips(), ["dmg", "stt", "wlk1"]);
    });
}

#[test]
fn poison_lily_sleeps_wakes_tracks_and_sleeps_again() {
    assert_unlike_baseline(lily(), |setup| {
        let mut duel = setup.meet(15.1);
        duel.run(5.0).move_player(at(0.0, 14.9)).run(2.0).move_player(at(-12.0, 0.0)).run(1.0);
        assert_eq!(duel.last().facing, DVec2::NEG_X);
        duel.move_player(at(-15.1, 0.0)).run(1.0);
        assert_eq!(duel.clips(), [ASLEEP, WAKING, AWAKE, ASLEEP]);
        assert!(duel.throughout().is_still());
    });
}

#[test]
fn poison_lily_wakes_when_it_is_hit() {
    assert_unlike_baseline(lily(), |setup| {
        let mut duel = setup.meet(30.0);
        duel.hurt(1.0);
        duel.run(1.0).hurt(999.0);
        assert_eq!(duel.run(1.0).clips(), [FLINCHING, WAKING, DYING]);
    });
}

#[test]
fn poison_lily_does_not_loaf() {
    assert_unlike_baseline(lily(), |setup| {
        let mut duel = setup.meet(1.5);
        assert!(!duel.run(10.0).states().contains(&State::Loafing));
        assert_near(duel.times(Started)[1] - duel.time(Strike), 1.5, TICK);
    });
}

#[test]
fn poison_lily_poisons_with_its_spit_and_not_with_its_bite() {
    assert_unlike_baseline(lily().model("poison_lily_rare"), |setup| {
        let status = |distance| {
            let mut duel = setup.meet(distance);
            let hit = duel.until(Hit).hits()[0];
            hit.status().map(|status| (status.name.clone(), status.duration))
        };
        assert_eq!([status(6.0), status(1.5)], [Some(("poison".into(), 5.0)), None]);
    });
}

//! What a boss does beside attacking, as rows that are no attacks: its entrance, its punish window,
//! its relocation and its blink.

use super::attacks::{event, moving, travel_to};
use super::file::{BossFsm, Relocation};
use crate::table::{Attack, Entry, FollowUp, Kind, Poise, Reaction, RowState, Style, Travel, When};

pub const INTRO: &str = "@intro";
pub const NEW_FORM: &str = "@new_form";
const PUNISH: &str = "@punish";
const TIRED: &str = "@tired";
const LEAVE: &str = "@leave";
const TRAVEL: &str = "@travel";
const RETURN: &str = "@return";
const ARRIVE: &str = "@arrive";
const BLINK: &str = "@blink";

/// Seconds to climb, sink or rise.
const CLIMB: f64 = 1.0;
const PERCH: f64 = 1.2;
const BLINK_SECONDS: f64 = 0.5;
/// Metres from the target that a flight goes off to, and comes back to.
const FLIGHT_DISTANCE: f64 = 15.0;
const LANDING_GAP: f64 = 4.0;
/// Metres from the target at which it comes up or perches, if it has no anchor to go to.
const DIVE_DISTANCE: f64 = 10.0;

/// The ids of the rows that play in each kind of interlude.
#[derive(Default)]
pub struct Interludes {
    pub punish: Vec<String>,
    pub relocation: Vec<String>,
}

/// Adds the rows to `entry`. `aloft` has the places of the attacks that belong to its relocation.
pub fn add(entry: &mut Entry, fsm: &BossFsm, aloft: &[usize], has_forms: bool) -> Interludes {
    let mut interludes = Interludes::default();
    let dives_when_tired = fsm.relocate_kind == Relocation::Submerge && fsm.fatigue_attacks > 0;
    if fsm.flight_interval > 0.0 || dives_when_tired {
        let (rows, used) = match fsm.relocate_kind {
            Relocation::Flight => flight(fsm, &mut entry.attacks, aloft),
            Relocation::Submerge => (dive(fsm), Vec::new()),
            Relocation::Post => post(fsm, &mut entry.attacks, aloft),
        };
        let own = used.iter().map(|&place| entry.attacks[place].id.clone());
        interludes.relocation = rows.iter().map(|row| row.id.clone()).chain(own).collect();
        let invulnerable = fsm.relocate_untargetable.then_some([0.0, 1.0]);
        used.into_iter().for_each(|place| entry.attacks[place].invulnerable = invulnerable);
        entry.attacks.extend(rows.into_iter().map(|row| Attack { invulnerable, ..row }));
    }
    if fsm.punish_break_damage > 0.0 {
        let (max, on_break) = (fsm.punish_break_damage, Some(PUNISH.into()));
        entry.traits.poise = Some(Poise { max, on_break, ..Poise::default() });
        entry.attacks.push(punish(PUNISH, fsm));
        interludes.punish.push(PUNISH.into());
    }
    if fsm.fatigue_attacks > 0 {
        let next = dives_when_tired.then(|| follow_up(LEAVE)).into_iter().collect();
        entry.attacks.push(Attack { next, ..punish(TIRED, fsm) });
        interludes.punish.push(TIRED.into());
    }
    if fsm.teleport_interval > 0.0 {
        let distance = Some(fsm.teleport_radius);
        let warp = Travel { distance, style: Style::Warp, ..travel_to("around_home") };
        let events = vec![event(0.5, moving(warp))];
        entry.attacks.push(Attack { events, ..lasting(BLINK, &fsm.idle_clip, BLINK_SECONDS) });
    }
    if !fsm.intro_clip.is_empty() {
        entry.attacks.push(row(INTRO, &fsm.intro_clip));
    }
    if has_forms {
        let distance = Some(DIVE_DISTANCE);
        let warp = Travel { distance, style: Style::Warp, ..travel_to("around_target") };
        let (windup_clips, events) = (vec!["warp_st".into()], vec![event(0.0, moving(warp))]);
        entry.attacks.push(Attack { windup_clips, events, ..row(NEW_FORM, "warp_ed") });
    }
    let counts = [
        (Reaction::ATTACKS, f64::from(fsm.fatigue_attacks), TIRED),
        (Reaction::SECONDS, fsm.flight_interval, LEAVE),
        (Reaction::SECONDS, fsm.teleport_interval, BLINK),
    ];
    let reaction = |(on, every, attack): (&str, f64, &str)| {
        (every > 0.0).then(|| Reaction {
            on: on.into(),
            every: Some(every),
            attack: attack.into(),
            ..Reaction::default()
        })
    };
    entry.traits.reactions = counts.into_iter().filter_map(reaction).collect();
    interludes
}

fn punish(id: &str, fsm: &BossFsm) -> Attack {
    let given = |token: &String| (!token.is_empty()).then(|| token.clone());
    Attack {
        state: RowState::Hurt,
        windup_clips: given(&fsm.punish_start_clip).into_iter().collect(),
        recovery_clip: given(&fsm.punish_end_clip),
        duration: Some(fsm.punish_duration).filter(|&seconds| seconds > 0.0),
        vulnerable_mult: fsm.punish_vulnerable_mult,
        ..row(id, &fsm.punish_clip)
    }
}

/// The rows, and the places of those of `aloft` that it has put to use.
fn flight(fsm: &BossFsm, attacks: &mut [Attack], aloft: &[usize]) -> (Vec<Attack>, Vec<usize>) {
    let is_landing = |&place: &usize| matches!(attacks[place].kind, Kind::Burst | Kind::Leap);
    let (landings, mut bombs): (Vec<_>, Vec<_>) = aloft.iter().copied().partition(is_landing);
    bombs.retain(|_| fsm.flight_attacks > 0);
    let altitude = Some(fsm.hover_height);
    let away = Travel { distance: Some(FLIGHT_DISTANCE), ..travel_to("around_target") };
    let back = Travel { gap: LANDING_GAP, ..travel_to("target") };
    let rows = vec![
        Attack { altitude, next: vec![follow_up(TRAVEL)], ..lasting(LEAVE, "flst", CLIMB) },
        Attack {
            altitude,
            next: one_of(attacks, &bombs, RETURN),
            ..journey(TRAVEL, "fly", away, fsm)
        },
        Attack {
            altitude,
            next: one_of(attacks, &landings, ARRIVE),
            ..journey(RETURN, "fly", back, fsm)
        },
        Attack {
            altitude: Some(0.0),
            recovery_clip: Some("claw2wat".into()),
            ..lasting(ARRIVE, "fly", CLIMB)
        },
    ];
    for &place in &bombs {
        let bomb = &mut attacks[place];
        let when = Some(When { max_in_a_row: Some(fsm.flight_attacks), ..When::default() });
        bomb.next = vec![FollowUp { when, ..follow_up(&bomb.id) }, follow_up(RETURN)];
        bomb.altitude = altitude;
    }
    for &place in &landings {
        // It comes down during this clip, which is all the warning that it needs.
        let landing = &mut attacks[place];
        landing.windup_clips.insert(0, "fly".into());
        (landing.altitude, landing.recovery_clip) = (Some(0.0), Some("claw2wat".into()));
        landing.telegraph_hold = Some(0.0);
    }
    (rows, [bombs, landings].concat())
}

fn dive(fsm: &BossFsm) -> Vec<Attack> {
    let (clip, altitude) = (&fsm.relocate_loop_clip, Some(-fsm.submerge_depth));
    vec![
        Attack { altitude, next: vec![follow_up(TRAVEL)], ..lasting(LEAVE, clip, CLIMB) },
        Attack {
            altitude,
            next: vec![follow_up(ARRIVE)],
            ..journey(TRAVEL, clip, to_an_anchor(), fsm)
        },
        Attack { altitude: Some(0.0), ..lasting(ARRIVE, clip, CLIMB) },
    ]
}

fn post(fsm: &BossFsm, attacks: &mut [Attack], aloft: &[usize]) -> (Vec<Attack>, Vec<usize>) {
    let leaps: Vec<_> =
        aloft.iter().copied().filter(|&it| attacks[it].kind == Kind::Leap).collect();
    let (clip, altitude) = (&fsm.idle_clip, Some(fsm.post_height));
    let down = Travel { gap: LANDING_GAP, ..travel_to("target") };
    let rows = vec![
        Attack {
            altitude,
            next: vec![follow_up(TRAVEL)],
            ..journey(LEAVE, clip, to_an_anchor(), fsm)
        },
        Attack { altitude, next: one_of(attacks, &leaps, ARRIVE), ..lasting(TRAVEL, clip, PERCH) },
        Attack { altitude: Some(0.0), ..journey(ARRIVE, clip, down, fsm) },
    ];
    leaps.iter().for_each(|&place| attacks[place].altitude = Some(0.0));
    (rows, leaps)
}

fn to_an_anchor() -> Travel {
    Travel { distance: Some(DIVE_DISTANCE), ..travel_to("any_anchor") }
}

/// Follow-ups that go on to one of the attacks at `places` with even chances, or else to `otherwise`.
fn one_of(attacks: &[Attack], places: &[usize], otherwise: &str) -> Vec<FollowUp> {
    let each = places.iter().zip((1..=places.len()).rev()).map(|(&place, left)| FollowUp {
        chance: 1.0 / left as f64,
        ..follow_up(&attacks[place].id)
    });
    each.chain([follow_up(otherwise)]).collect()
}

fn follow_up(attack: &str) -> FollowUp {
    FollowUp { attack: attack.into(), ..FollowUp::default() }
}

fn journey(id: &str, clip: &str, travel: Travel, fsm: &BossFsm) -> Attack {
    let travel = Travel { speed_mult: Some(fsm.fly_speed_mult), ..travel };
    Attack { events: vec![event(0.0, moving(travel))], ..row(id, clip) }
}

fn lasting(id: &str, clip: &str, seconds: f64) -> Attack {
    Attack { duration: Some(seconds), ..row(id, clip) }
}

fn row(id: &str, clip: &str) -> Attack {
    Attack {
        id: id.into(),
        clip: clip.into(),
        kind: Kind::None,
        state: RowState::Chasing,
        opener: false,
        ..Attack::default()
    }
}

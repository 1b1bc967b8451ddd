//! The words by which a clip is known to be an idle, a walk, an attack and so on.

use super::words::Meaning::{self, *};

/// What a clip is wanted for.
#[derive(Default)]
pub struct Role {
    /// Words that name such a clip, each with its cost. The cheapest clip is chosen.
    pub names: &'static [(&'static str, u32)],
    /// As `names`, for words so vague that they count only as the whole name.
    pub whole_names: &'static [(&'static str, u32)],
    /// The name must also have a word of this meaning.
    pub needs: Option<Meaning>,
    /// What the name's other words may mean at no cost, at a high cost, and not at all.
    pub fine: &'static [Meaning],
    pub poor: &'static [Meaning],
    pub never: &'static [Meaning],
}

const NO_GAIT: &[Meaning] = &[
    Idle, Attack, Blow, Shot, Spell, Hurt, Death, Guard, Dodge, Pose, Change, Back, Left, Right,
    Strafe,
];
const NO_STRIKE: &[Meaning] = &[Idle, Hurt, Death, Guard, Dodge, Pose, Change];

/// The role that `token` stands for, if it is one of the usual tokens.
pub fn role_of(token: &str) -> Option<Role> {
    let none = Role::default();
    let sideways = |side, never| Role {
        names: &[("walk", 0), ("strafe", 3), ("sidestep", 3), ("jog", 4), ("run", 5)],
        needs: Some(side),
        fine: &[Strafe],
        poor: &[Posture],
        never,
        ..Role::default()
    };
    Some(match token {
        "wat" | "idle" => Role {
            names: &[("idle", 0), ("stance", 10), ("hover", 14), ("fly", 20)],
            whole_names: &[("stand", 6), ("breathe", 6), ("wait", 8), ("rest", 10)],
            fine: &[Neutral],
            poor: &[Pose, Spell],
            never: &[Move, Attack, Blow, Shot, Hurt, Death, Guard, Dodge, Posture, Change],
            ..none
        },
        "wlk" | "walk" => Role {
            names: &[
                ("walk", 0),
                ("shamble", 2),
                ("slither", 6),
                ("trot", 8),
                ("jog", 9),
                ("run", 10),
                ("fly", 11),
                ("sprint", 12),
                ("gallop", 12),
                ("swim", 20),
                ("crawl", 20),
            ],
            whole_names: &[("move", 6)],
            poor: &[Posture],
            never: NO_GAIT,
            ..none
        },
        "run" => Role {
            names: &[
                ("run", 0),
                ("sprint", 2),
                ("gallop", 2),
                ("jog", 4),
                ("trot", 8),
                ("walk", 10),
                ("fly", 11),
                ("shamble", 12),
                ("slither", 12),
                ("swim", 20),
                ("crawl", 20),
            ],
            whole_names: &[("move", 10)],
            poor: &[Posture],
            never: NO_GAIT,
            ..none
        },
        "walk_back" => Role {
            names: &[("walk", 0), ("jog", 3), ("run", 4)],
            needs: Some(Back),
            poor: &[Posture],
            never: &[Idle, Attack, Blow, Shot, Hurt, Death, Dodge, Change, Left, Right],
            ..none
        },
        "strafe_left" => sideways(Left, &[Attack, Blow, Shot, Hurt, Dodge, Change, Back]),
        "strafe_right" => sideways(Right, &[Attack, Blow, Shot, Hurt, Dodge, Change, Back]),
        "atk" | "attack" => Role {
            names: &[
                ("atk 1", 0),
                ("atckwat", 0),
                ("attack", 1),
                ("slash", 3),
                ("swing", 3),
                ("strike", 3),
                ("chop", 3),
                ("slice", 3),
                ("cut", 3),
                ("swipe", 3),
                ("bite", 3),
                ("claw", 3),
                ("sting", 3),
                ("stab", 4),
                ("thrust", 4),
                ("smash", 5),
                ("slam", 5),
                ("punch", 5),
                ("headbutt", 5),
                ("jab", 6),
                ("kick", 9),
                ("melee", 10),
                ("shoot", 20),
                ("cast", 22),
                ("throw", 24),
            ],
            whole_names: &[("weapon", 4)],
            fine: &[Attack, Blow, Melee],
            poor: &[Move, Posture, Shot, Ranged, Spell, Back],
            never: NO_STRIKE,
            ..none
        },
        "shoot" => Role {
            names: &[
                ("shoot", 0),
                ("shot", 2),
                ("fire", 2),
                ("ranged attack", 2),
                ("bow attack", 2),
                ("throw", 10),
                ("cast", 14),
            ],
            fine: &[Shot, Ranged, Attack],
            poor: &[Move, Posture, Blow, Melee],
            never: NO_STRIKE,
            ..none
        },
        "cast" => Role {
            names: &[("cast", 0), ("spell", 1), ("magic", 2), ("shoot", 14), ("throw", 16)],
            fine: &[Spell, Shot, Attack],
            poor: &[Move, Posture, Blow, Melee],
            never: NO_STRIKE,
            ..none
        },
        "block" => Role {
            names: &[("block", 0), ("defend", 2), ("parry", 4)],
            whole_names: &[("guard", 2)],
            poor: &[Move, Posture, Pose, Change],
            never: &[Attack, Blow, Death],
            ..none
        },
        "dmg" | "hurt" => Role {
            names: &[
                ("dam", 0),
                ("hurt", 0),
                ("hit", 1),
                ("damage", 1),
                ("flinch", 1),
                ("pain", 3),
                ("impact", 4),
                ("react", 4),
                ("reaction", 5),
                ("stagger", 6),
            ],
            fine: &[Hurt, Neutral],
            poor: &[Move, Posture, Change],
            never: &[Attack, Blow, Shot, Death, Guard, Dodge, Pose],
            ..none
        },
        "ded" | "death" => Role {
            names: &[
                ("ded 1", 0),
                ("death", 0),
                ("die", 1),
                ("dying", 1),
                ("killed", 4),
                ("defeat", 6),
                ("dead", 8),
            ],
            fine: &[Hurt],
            poor: &[Move, Change],
            never: &[Idle, Attack, Pose],
            ..none
        },
        "spawn" => Role {
            names: &[
                ("app", 0),
                ("appear", 1),
                ("appearance", 1),
                ("awaken", 2),
                ("emerge", 2),
                ("rise", 6),
            ],
            never: &[Idle, Pose],
            ..none
        },
        _ => return None,
    })
}

//! A clip's name as words, and what the words that asset packs use say of a clip.

use std::collections::HashMap;

use once_cell::sync::Lazy;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// It says nothing: a tool's mark, or the first of several variants.
    Filler,
    /// It is found as a word, and rules nothing out.
    Neutral,
    Idle,
    Move,
    Fly,
    Attack,
    /// One way to strike from near.
    Blow,
    Melee,
    Shot,
    Ranged,
    Spell,
    Hurt,
    Death,
    Guard,
    Dodge,
    /// The body is not upright on its feet, or is busy with something else.
    Posture,
    Pose,
    /// The way into or out of something.
    Change,
    Back,
    Left,
    Right,
    Strafe,
}

const VOCABULARY: [(Meaning, &str); 22] = [
    (
        Meaning::Filler,
        "a h f fwd forward front loop cycle anim animation armature mixamo com take layer scene \
         action inplace in place stand",
    ),
    (
        Meaning::Neutral,
        "breathe stance rest wait weapon get spawn appear appearance awaken emerge rise",
    ),
    (Meaning::Idle, "idle"),
    (Meaning::Move, "walk run sprint jog trot gallop move slither shamble"),
    (Meaning::Fly, "fly hover swim"),
    (Meaning::Attack, "attack"),
    (
        Meaning::Blow,
        "slash swing strike chop slice cut stab thrust swipe punch jab bite claw sting smash slam \
         headbutt kick",
    ),
    (Meaning::Melee, "melee"),
    (Meaning::Shot, "shoot shot fire throw"),
    (Meaning::Ranged, "ranged bow"),
    (Meaning::Spell, "cast spell magic"),
    (Meaning::Hurt, "hit hurt damage flinch react reaction impact pain stagger"),
    (Meaning::Death, "death die dying dead defeat killed"),
    (Meaning::Guard, "block guard parry defend"),
    (Meaning::Dodge, "dodge evade roll"),
    (
        Meaning::Posture,
        "sit lie lying lay sleep crouch crawl prone kneel climb hang jump fall land air slide \
         wheelchair carry push drive",
    ),
    (Meaning::Pose, "pose"),
    (
        Meaning::Change,
        "start stop end enter exit to turn up return recover recovery windup aim reload draw \
         equip sheath",
    ),
    (Meaning::Back, "back backward bwd bck"),
    (Meaning::Left, "left"),
    (Meaning::Right, "right"),
    (Meaning::Strafe, "strafe sidestep"),
];

static MEANINGS: Lazy<HashMap<&str, Meaning>> = Lazy::new(|| {
    let words = |(meaning, words): (_, &'static str)| {
        words.split_whitespace().map(move |word| (word, meaning))
    };
    VOCABULARY.into_iter().flat_map(words).collect()
});

#[derive(Debug, Clone)]
pub struct Word {
    /// In lower case, and without its ending if it is a known word.
    pub text: String,
    pub meaning: Option<Meaning>,
    pub had_ending: bool,
}

/// The words of `text`, whatever divides them: `HitReact_02`, `hit react 2` and `hitreact2` are alike.
pub fn words(text: &str) -> Vec<Word> {
    let mut all = Vec::new();
    for piece in pieces(text) {
        let piece = piece.to_lowercase();
        if piece.bytes().all(|it| it.is_ascii_digit()) {
            let text = piece.trim_start_matches('0').into();
            all.push(Word { text, meaning: Some(Meaning::Filler), had_ending: false });
        } else if let Some(word) = known(&piece) {
            all.push(word);
        } else if let Some(pair) = compound(&piece) {
            all.extend(pair);
        } else {
            all.push(Word { text: piece, meaning: None, had_ending: false });
        }
    }
    all
}

/// The words of a clip's name without its library, or the library's where the clip's say nothing,
/// as in `Walking/mixamo_com`.
pub fn words_of_clip(name: &str) -> Vec<Word> {
    words(telling_part(name))
}

/// The same words as they are written, in lower case.
pub fn name_pieces(name: &str) -> Vec<String> {
    pieces(telling_part(name)).into_iter().map(str::to_lowercase).collect()
}

fn telling_part(name: &str) -> &str {
    let is_telling = |word: &Word| word.meaning != Some(Meaning::Filler) || word.text == "stand";
    name.rsplit(['/', '|']).find(|part| words(part).iter().any(is_telling)).unwrap_or(name)
}

/// `text` cut at separators, at each capital that starts a word, and round each number.
pub fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for run in text.split(|it: char| !it.is_alphanumeric()).filter(|run| !run.is_empty()) {
        let letters: Vec<_> = run.char_indices().collect();
        let mut start = 0;
        for (place, pair) in letters.windows(2).enumerate() {
            let ((_, before), (at, here)) = (pair[0], pair[1]);
            let goes_on = letters.get(place + 2).is_some_and(|(_, next)| next.is_lowercase());
            if before.is_ascii_digit() != here.is_ascii_digit()
                || here.is_uppercase() && (before.is_lowercase() || goes_on)
            {
                pieces.push(&run[start..at]);
                start = at;
            }
        }
        pieces.push(&run[start..]);
    }
    pieces
}

fn known(piece: &str) -> Option<Word> {
    let find = |text: &str, had_ending| {
        Some(Word { meaning: Some(*MEANINGS.get(text)?), text: text.into(), had_ending })
    };
    find(piece, false).or_else(|| {
        let stem = ["ing", "ed", "s"].iter().find_map(|ending| piece.strip_suffix(ending))?;
        let stem = Some(stem).filter(|stem| stem.len() >= 3 && stem.is_ascii())?;
        let (shorter, last) = stem.split_at(stem.len() - 1);
        find(stem, true)
            .or_else(|| find(&format!("{stem}e"), true))
            .or_else(|| find(shorter, true).filter(|_| shorter.ends_with(last)))
    })
}

/// Two known words with nothing between them.
fn compound(piece: &str) -> Option<[Word; 2]> {
    (3..piece.len().saturating_sub(1).min(12)).find_map(|at| {
        let (first, second) = piece.split_at_checked(at)?;
        Some([known(first)?, known(second)?])
    })
}

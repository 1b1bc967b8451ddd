//! Finding a token's clip among names that follow no convention of ours.

use super::roles::{Role, role_of};
use super::words::{Meaning, Word, words, words_of_clip};

/// What a word costs that is not the one looked for.
const OTHER_WORD: u32 = 2;
const POOR_WORD: u32 = 12;
/// Each of a table's aliases costs this much more than the one before.
const NEXT_ALIAS: u32 = 10;
/// The token and the table's aliases come before any word of the role.
const ROLE_WORD: u32 = 10_000;
/// With fewer clips, a shared first word may well be their action, and not their owner's name.
const FEWEST_TO_SHARE: usize = 3;

/// A clip that a token may stand for.
#[derive(Debug, Clone, Copy)]
struct Guess {
    index: usize,
    /// The lower, the likelier.
    cost: u32,
}

/// Words to look for in a name.
struct Sought {
    words: Vec<Word>,
    place: Place,
    cost: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Anywhere,
    Last,
    Whole,
}

/// The clip that `token` most likely stands for.
pub fn best(names: &[String], token: &str, aliases: &[String]) -> Option<usize> {
    let clips = Names::new(names);
    // A rig that names clips by our tokens has left out what it lacks, and means no other clip.
    let is_trusted = |guess: &Guess| guess.cost < ROLE_WORD || !clips.uses_tokens();
    Some(ranked(&clips, token, aliases).into_iter().next().filter(is_trusted)?.index)
}

/// The clips that `token` may stand for and that are about as likely as the likeliest, in order.
pub fn likely_clips(names: &[String], token: &str) -> Vec<usize> {
    let guesses = ranked(&Names::new(names), token, &[]);
    let near = guesses.iter().take_while(|it| it.cost <= guesses[0].cost + OTHER_WORD);
    near.map(|guess| guess.index).collect()
}

fn ranked(clips: &Names, token: &str, aliases: &[String]) -> Vec<Guess> {
    let (role, names) = (role_of(token).unwrap_or_default(), clips.names);
    let own = words(token);
    // A code such as `wlk` also starts other codes, such as `wlk_b`.
    let is_plain = own.iter().all(|word| word.meaning.is_some_and(|it| it != Meaning::Filler));
    let place = if is_plain { Place::Anywhere } else { Place::Last };
    let mut sought = vec![Sought { words: own, place, cost: 0 }];
    let costs = (1..).map(|rank: u32| (rank * NEXT_ALIAS).min(ROLE_WORD / 2));
    let of_table = aliases.iter().zip(costs).map(|(it, cost)| (it.as_str(), Place::Anywhere, cost));
    let of_role = [(role.names, Place::Anywhere), (role.whole_names, Place::Whole)];
    let of_role = of_role.into_iter().flat_map(|(names, place)| {
        names.iter().map(move |&(name, cost)| (name, place, ROLE_WORD + cost))
    });
    for (text, place, cost) in of_table.chain(of_role) {
        sought.push(Sought { words: words(text), place, cost });
    }

    let guess = |index: usize| {
        let costs = sought.iter().filter_map(|sought| clips.cost(index, sought, &role));
        Some(Guess { index, cost: costs.min()? })
    };
    let mut guesses: Vec<_> = (0..names.len()).filter_map(guess).collect();
    guesses.sort_by_key(|guess| {
        let words = &clips.words[guess.index];
        // `Spellcasting` and `Shooting` loop, where `Spellcast_Shoot` and `Shoot` happen once.
        (guess.cost, words.iter().any(|word| word.had_ending), words.len(), &names[guess.index])
    });
    guesses
}

/// Whether the words of the clip at `index` show that it is not what `token` is for.
pub fn rules_out(names: &[String], index: usize, token: &str) -> bool {
    role_of(token).is_some_and(|role| {
        let clips = Names::new(names);
        let mut words = clips.words[index].iter().skip(clips.shared);
        words.any(|word| word.meaning.is_some_and(|it| role.never.contains(&it)))
    })
}

struct Names<'a> {
    names: &'a [String],
    words: Vec<Vec<Word>>,
    /// How many first words all the clips have, such as `Guard` in `Guard_Idle` and `Guard_Attack`.
    shared: usize,
}

impl<'a> Names<'a> {
    fn new(names: &'a [String]) -> Self {
        let words: Vec<_> = names.iter().map(|name| words_of_clip(name)).collect();
        let clips = words.iter().zip(names).filter(|(_, name)| *name != "RESET");
        let clips: Vec<_> = clips.map(|(words, _)| words).collect();
        let is_shared = |&place: &usize| {
            clips.iter().all(|it| place + 1 < it.len() && it[place].text == clips[0][place].text)
        };
        let shared =
            if clips.len() < FEWEST_TO_SHARE { 0 } else { (0..).take_while(is_shared).count() };
        Self { names, words, shared }
    }

    fn uses_tokens(&self) -> bool {
        self.words.iter().flatten().any(|word| matches!(&*word.text, "wat" | "wlk" | "ded"))
    }

    /// `None` if the clip's name lacks the words, or has others that rule it out.
    fn cost(&self, index: usize, sought: &Sought, role: &Role) -> Option<u32> {
        let (name, length) = (&self.words[index], sought.words.len());
        let is_at = |&start: &usize| {
            (sought.place != Place::Last || start + length == name.len())
                && name[start..].iter().zip(&sought.words).all(|(a, b)| a.text == b.text)
        };
        let start = (0..=name.len().checked_sub(length)?).rfind(is_at).filter(|_| length > 0)?;
        if role.needs.is_some() && !name.iter().any(|word| word.meaning == role.needs) {
            return None;
        }
        let is_other = |&place: &usize| !(start..start + length).contains(&place);
        let mut cost = sought.cost;
        for place in (self.shared..name.len()).filter(is_other) {
            let is_segment =
                place + 1 == name.len() && matches!(&*name[place].text, "st" | "lp" | "ed");
            cost += match name[place].meaning {
                Some(Meaning::Filler) => 0,
                _ if is_segment || sought.place == Place::Whole => return None,
                Some(it) if role.fine.contains(&it) || role.needs == Some(it) => {
                    // Of two attacks, the kick is seldom the main one.
                    u32::from(name[place].text == "kick") * OTHER_WORD
                }
                Some(it) if role.never.contains(&it) => return None,
                Some(it) if role.poor.contains(&it) => POOR_WORD,
                // Most fighters are right-handed.
                Some(Meaning::Right) => OTHER_WORD - 1,
                _ => OTHER_WORD,
            };
        }
        Some(cost)
    }
}

//! A language as a deterministic automaton, with a byte for each letter.

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::{primitives::StateID, start, syntax};
use regex_automata::{Anchored, MatchKind};
use tetris_engine::Board;
use tetris_geometry::Move;
use tetris_notation::{Language, Letter};

use super::LanguageError;

const MAX_BYTES: usize = 8 << 20;

pub(super) type State = StateID;

pub(super) struct Automaton {
    dfa: dense::DFA<Vec<u32>>,
    pub(super) start: State,
    /// Each letter, with the moves that it allows.
    pub(super) letters: Vec<(Letter, Vec<Move>)>,
}

impl Automaton {
    pub(super) fn new(language: &Language, board: &Board) -> Result<Self, LanguageError> {
        let (mut regex, mut letters) = (String::new(), Vec::new());
        write_regex(language, &mut regex, &mut letters)?;
        let size = Some(MAX_BYTES);
        let config =
            dense::Config::new().start_kind(StartKind::Anchored).match_kind(MatchKind::All);
        let dfa = dense::Builder::new()
            .configure(config.dfa_size_limit(size).determinize_size_limit(size))
            .syntax(syntax::Config::new().unicode(false).utf8(false).nest_limit(1000))
            .thompson(thompson::Config::new().utf8(false).nfa_size_limit(size))
            .build(&format!(r"{regex}\z"))
            .map_err(|_| LanguageError::TooLarge)?;
        let start = dfa
            .start_state(&start::Config::new().anchored(Anchored::Yes))
            .map_err(|_| LanguageError::TooLarge)?;
        let with_moves = |letter| match letter {
            Letter::Piece(piece) => Ok((letter, board.drops(piece).collect())),
            Letter::Move(mv) => board.drop_row(mv).map(|_| (letter, vec![mv.dropped()])),
        };
        Ok(Self {
            dfa,
            start,
            letters: letters.into_iter().map(with_moves).collect::<Result<_, _>>()?,
        })
    }

    /// The state after the letter with this index, unless no word goes on that way.
    pub(super) fn next(&self, state: State, letter: usize) -> Option<State> {
        Some(self.dfa.next_state(state, letter as u8)).filter(|&next| !self.dfa.is_dead_state(next))
    }

    /// Each move with which a word can go on, and the state after it.
    pub(super) fn moves_from(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        let letters = self.letters.iter().enumerate();
        let open =
            letters.filter_map(move |(index, (_, moves))| Some((moves, self.next(state, index)?)));
        open.flat_map(|(moves, next)| moves.iter().map(move |&mv| (mv, next)))
    }

    pub(super) fn accepts(&self, state: State) -> bool {
        self.dfa.is_match_state(self.dfa.next_eoi_state(state))
    }
}

fn write_regex(
    language: &Language,
    regex: &mut String,
    letters: &mut Vec<Letter>,
) -> Result<(), LanguageError> {
    *regex += "(?:";
    match language {
        Language::Letter(letter) => {
            let index = letters.iter().position(|known| known == letter).unwrap_or(letters.len());
            letters.extend((index == letters.len()).then_some(letter));
            *regex += &format!(
                r"\x{:02x}",
                u8::try_from(index).map_err(|_| LanguageError::TooManyLetters)?
            );
        }
        Language::Sequence(parts) | Language::Choice(parts) => {
            for (index, part) in parts.iter().enumerate() {
                regex.extend((index > 0 && matches!(language, Language::Choice(_))).then_some('|'));
                write_regex(part, regex, letters)?;
            }
        }
        Language::Repeat { inner, least, most } => {
            write_regex(inner, regex, letters)?;
            *regex +=
                &format!("{{{least},{}}}", most.map(|most| most.to_string()).unwrap_or_default());
        }
    }
    *regex += ")";
    Ok(())
}

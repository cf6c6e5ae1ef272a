//! A language as a deterministic automaton, with a byte for each letter.

use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::{primitives::StateID, start};
use regex_automata::{Anchored, MatchKind};
use regex_syntax::hir::{Hir, Look, Repetition};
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
        let mut letters = Vec::new();
        let whole_words = Hir::concat(vec![to_hir(language, &mut letters)?, Hir::look(Look::End)]);
        let dfa = determinise(&whole_words).ok_or(LanguageError::TooLarge)?;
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

/// The language as a syntax tree, in which a letter is the byte of its place in `letters`.
fn to_hir(language: &Language, letters: &mut Vec<Letter>) -> Result<Hir, LanguageError> {
    let mut each = |parts: &[Language]| -> Result<Vec<Hir>, LanguageError> {
        parts.iter().map(|part| to_hir(part, letters)).collect()
    };
    Ok(match language {
        Language::Sequence(parts) => Hir::concat(each(parts)?),
        Language::Choice(parts) => Hir::alternation(each(parts)?),
        Language::Repeat { inner, least, most } => {
            let sub = Box::new(to_hir(inner, letters)?);
            Hir::repetition(Repetition { min: *least, max: *most, greedy: true, sub })
        }
        Language::Letter(letter) => {
            if !letters.contains(letter) {
                letters.push(*letter);
            }
            let place = letters.iter().take_while(|known| *known != letter).count();
            Hir::literal([u8::try_from(place).or(Err(LanguageError::TooManyLetters))?])
        }
    })
}

/// `None` if an automaton passes [`MAX_BYTES`].
fn determinise(words: &Hir) -> Option<dense::DFA<Vec<u32>>> {
    let limit = Some(MAX_BYTES);
    let nfa_config = thompson::Config::new()
        .utf8(false)
        .which_captures(WhichCaptures::None)
        .nfa_size_limit(limit);
    let nfa = thompson::Compiler::new().configure(nfa_config).build_from_hir(words).ok()?;
    let dfa_config = dense::Config::new()
        .start_kind(StartKind::Anchored)
        .match_kind(MatchKind::All)
        .dfa_size_limit(limit)
        .determinize_size_limit(limit);
    dense::Builder::new().configure(dfa_config).build_from_nfa(&nfa).ok()
}

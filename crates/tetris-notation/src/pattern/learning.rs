//! A short condition that tells some queues from the others.
//!
//! It is a choice of clauses. Each grows by the term that rules out the most strangers for the
//! fewest of its own queues, until it has no stranger.

use tetris_geometry::Piece;

use super::Keep;
use super::condition::Condition;

/// A bit for each queue.
type Set = Vec<u64>;

struct Term {
    text: String,
    holds_for: Set,
}

/// A condition that holds for just those of `queues` that are wanted. All have one length, and
/// there is some of each sort.
pub(super) fn condition_for(queues: &[Vec<Piece>], is_wanted: &dyn Fn(&[Piece]) -> bool) -> String {
    let terms = terms(queues);
    let wanted = set_of(queues, is_wanted);
    let others = set_of(queues, &|queue| !is_wanted(queue));
    let direct = choice(&terms, wanted.clone(), &others);
    let denied = format!("!({})", choice(&terms, others, &wanted));
    if denied.len() < direct.len() { denied } else { direct }
}

fn set_of(queues: &[Vec<Piece>], has: &dyn Fn(&[Piece]) -> bool) -> Set {
    let word =
        |some: &[Vec<Piece>]| some.iter().rev().fold(0, |bits, it| bits << 1 | u64::from(has(it)));
    queues.chunks(64).map(word).collect()
}

/// The terms to choose from, the plainest first. Those about one place can tell any two queues apart.
fn terms(queues: &[Vec<Piece>]) -> Vec<Term> {
    let length = queues.first().map_or(0, Vec::len);
    let pieces = Keep::ORDER;
    let mut texts = Vec::new();
    for (nth, one) in pieces.into_iter().enumerate() {
        texts.extend([format!("{one}=0"), format!("{one}>0")]);
        texts.extend(pieces.iter().filter(|&&it| it != one).map(|other| format!("{one}<{other}")));
        for two in &pieces[nth + 1..] {
            for third in pieces.iter().filter(|&it| *it != one && it != two) {
                texts.extend([format!("{third}<{one}{two}"), format!("{third}<[{one}{two}]")]);
                texts.extend([format!("{one}{two}<{third}"), format!("[{one}{two}]<{third}")]);
            }
        }
        for place in 1..=length {
            texts.extend([format!("{place}:{one}=0"), format!("{place}:{one}>0")]);
            let before = place - 1;
            texts.extend([0, 1].map(|count| format!("{before}-{place}:{one}={count}")));
        }
    }
    texts.sort_by_cached_key(String::len);
    let term = |text: String| {
        let braced = format!("{{{text}}}");
        let (_, condition) = Condition::in_braces(&braced, 0).ok()?;
        Some(Term { holds_for: set_of(queues, &|queue| condition.holds_for(queue)), text })
    };
    texts.into_iter().filter_map(term).collect()
}

fn count_in_both(one: &Set, other: &Set) -> f64 {
    one.iter().zip(other).map(|(a, b)| (a & b).count_ones()).sum::<u32>().into()
}

fn count(set: &Set) -> f64 {
    count_in_both(set, set)
}

/// Those of `set` for which all the terms hold.
fn meeting(terms: &[&Term], set: &Set) -> Set {
    let word =
        |index: usize| terms.iter().fold(set[index], |bits, term| bits & term.holds_for[index]);
    (0..set.len()).map(word).collect()
}

/// Clauses that together hold for all of `wanted`, and for no stranger.
fn choice(terms: &[Term], mut wanted: Set, strangers: &Set) -> String {
    let mut clauses = Vec::new();
    while count(&wanted) > 0.0 {
        let clause = clause(terms, &wanted, strangers);
        let met = meeting(&clause, &wanted);
        wanted.iter_mut().zip(met).for_each(|(word, met)| *word &= !met);
        let text = Vec::from_iter(clause.iter().map(|term| &term.text[..])).join("&&");
        // The two joins bind alike, from left to right.
        clauses.push(if clause.len() > 1 && !clauses.is_empty() {
            format!("({text})")
        } else {
            text
        });
    }
    clauses.join("||")
}

/// Terms that together hold for some of `wanted`, and for no stranger.
fn clause<'t>(terms: &'t [Term], wanted: &Set, strangers: &Set) -> Vec<&'t Term> {
    let mut clause = Vec::new();
    loop {
        let [own, others] = [wanted, strangers].map(|set| meeting(&clause, set));
        let (own_before, others_before) = (count(&own), count(&others));
        let purity = |own: f64, others: f64| (own / (own + others)).ln();
        let gain = |term: &'t Term| {
            let [own, others] = [&own, &others].map(|set| count_in_both(set, &term.holds_for));
            let gain = own * (purity(own, others) - purity(own_before, others_before));
            (own > 0.0 && others < others_before).then_some((gain, term))
        };
        // Of equal gains this takes the last, and so the plainest.
        match terms.iter().rev().filter_map(gain).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, best)) => clause.push(best),
            None => break,
        }
    }
    // A later term may have made an earlier one needless.
    for nth in (0..clause.len()).rev() {
        let without = [&clause[..nth], &clause[nth + 1..]].concat();
        if count(&meeting(&without, strangers)) == 0.0 {
            clause = without;
        }
    }
    clause
}

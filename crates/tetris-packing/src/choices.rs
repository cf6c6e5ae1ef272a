//! Picking cells by their labels: one as in `Dec`, or each of several in turn, as in `Jan-Dec`.

use std::collections::BTreeSet;

use tetris_notation::drawing::{LabelledCell, parse_labelled};

use crate::region::cells_labelled;
use crate::{InputError, Region, drawing, limits};

impl Region {
    /// The most choices of open cells.
    pub const MAX_CHOICES: usize = limits::MAX_CHOICES;

    /// Every way to pick one label for each of `wishes`, to give to [`Region::with_open`]. No label
    /// is picked twice, and no choice comes again in another order.
    ///
    /// A wish is a label, `*` for any, or a range: `1-31` by number, and `Jan-Dec` in reading order.
    /// A `/` joins several.
    ///
    /// ```
    /// let choices = tetris_packing::Region::choices("a b c\n1 2 3", &["a-b", "1/3"])?;
    /// assert_eq!(choices, [["a", "1"], ["a", "3"], ["b", "1"], ["b", "3"]]);
    /// # Ok::<(), tetris_packing::InputError>(())
    /// ```
    ///
    /// # Errors
    /// As [`Region::with_open`], or if there are more than [`Region::MAX_CHOICES`].
    pub fn choices<'a>(text: &'a str, wishes: &[&str]) -> Result<Vec<Vec<&'a str>>, InputError> {
        let cells = drawing::read(text, parse_labelled)?;
        let mut choices = vec![Vec::new()];
        for wish in wishes {
            let mut labels = Vec::new();
            for part in wish.split('/') {
                labels.extend(labels_in(&cells, part)?);
            }
            choices = with_one_more(&choices, &labels)?;
        }
        Ok(choices)
    }
}

fn with_one_more<'a>(
    choices: &[Vec<&'a str>],
    labels: &[&'a str],
) -> Result<Vec<Vec<&'a str>>, InputError> {
    let mut seen = BTreeSet::new();
    let mut longer = Vec::new();
    for choice in choices {
        for label in labels.iter().filter(|label| !choice.contains(label)) {
            let choice = [choice, &[*label][..]].concat();
            if seen.insert(BTreeSet::from_iter(choice.iter().copied())) {
                longer.push(choice);
            }
        }
        if longer.len() > Region::MAX_CHOICES {
            return Err(InputError::TooManyChoices);
        }
    }
    Ok(longer)
}

fn labels_in<'a>(cells: &[LabelledCell<'a>], wish: &str) -> Result<Vec<&'a str>, InputError> {
    let labels_of =
        |cells: &[LabelledCell<'a>]| Vec::from_iter(cells.iter().flat_map(|it| it.label));
    if wish == "*" {
        return Ok(labels_of(cells));
    }
    let (first, last) = wish.split_once('-').unwrap_or((wish, wish));
    let start = cells_labelled(cells, first)?[0];
    let end = cells_labelled(cells, last)?[0];
    match (first.parse::<u64>(), last.parse::<u64>()) {
        (Ok(first), Ok(last)) if first != last => {
            let numbers = first.min(last)..=first.max(last);
            let mut labels = labels_of(cells);
            labels.retain(|label| label.parse().is_ok_and(|number| numbers.contains(&number)));
            labels.sort_by_key(|label| label.parse::<u64>().ok());
            Ok(labels)
        }
        // `Mon-Sun` on a board whose week starts with Sunday would quietly be two days.
        _ if end < start => Err(InputError::Backwards(wish.chars().take(40).collect())),
        _ => Ok(labels_of(&cells[start..=end])),
    }
}

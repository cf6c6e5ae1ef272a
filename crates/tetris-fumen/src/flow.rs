//! What one page leaves to the next. A fumen holds only the differences from that.

use std::sync::Arc;

use crate::Page;
use crate::action::Placed;
use crate::field::Field;

use crate::quiz::Quiz;

#[derive(Clone, Default)]
pub(crate) struct Flow {
    pub(crate) field: Field,
    pub(crate) comment: Arc<str>,
    quiz: Option<Quiz>,
}

impl Flow {
    pub(crate) fn set_comment(&mut self, comment: Arc<str>) {
        self.quiz = Quiz::parse(&comment);
        self.comment = comment;
    }

    /// Keeps the comment, or moves its quiz on. Such a quiz shows at most `longest` of its next pieces.
    pub(crate) fn carry_comment(&mut self, longest: usize) {
        let Some(quiz) = self.quiz.take() else { return };
        let settled = quiz.settled();
        let text = settled.as_ref().map_or_else(String::clone, |quiz| quiz.text(longest));
        if *self.comment != text {
            self.comment = text.into();
        }
        self.quiz = settled.ok();
    }

    /// Ends a page whose piece is `placed`.
    pub(crate) fn turn_page(&mut self, page: &Page, placed: Option<Placed>) {
        if !page.lock {
            return;
        }
        if let Some(placed) = placed {
            self.field.put(placed);
            if let Some(quiz) = &mut self.quiz {
                quiz.play(placed.piece);
            }
        }
        self.field.clear_full_rows();
        if page.rise {
            self.field.rise();
        }
        if page.mirror {
            self.field.mirror();
        }
    }
}

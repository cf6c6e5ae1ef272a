//! The features against a plain grid, and the players against their published means.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;

use rstest::rstest;
use tetris_geometry::{Move, MoveList, Piece, Width};
use tetris_oracle::{Plain, Rng, drop_for_features, random_grid};
use tetris_player::engine::{BitBoard, Board, Steering};
use tetris_player::{
    Actions, Budget, Dealer, End, Episode, Features, Field, GaveUp, Player, Randomizer, Trial,
};

#[test]
fn every_drop_has_the_features_of_a_plain_grid() {
    let mut rng = Rng::new(26);
    let mut clears = 0;
    for _ in 0..150 {
        let width = Width::new(rng.pick(&[4, 5, 10, 16])).unwrap();
        let height = rng.pick(&[1, 4, 10, 20, 40]);
        let rows = rng.below(height as usize + 1) as u32;
        let percent = rng.pick(&[30, 70, 90]);
        let start = random_grid(&mut rng, width, rows, percent);
        let mut plain = Plain::new(&start);
        let mut field = Field::from_grid(&start, height).unwrap();
        for _ in 0..8 {
            let piece = rng.pick(&Piece::ALL);
            let outcome = |mv| Some((mv, drop_for_features(&mut plain.clone(), mv, height)?));
            let expected = BTreeMap::from_iter(Move::drops(piece, width).filter_map(outcome));
            let mut found = BTreeMap::new();
            field.each_outcome(piece, &mut |mv, features| {
                assert!(found.insert(mv, features.to_array()).is_none())
            });
            assert_eq!(found, expected, "{} in {height} rows", plain.to_grid());
            assert!(field.drops(piece).eq(expected.keys().copied()));

            let Some(mv) = Player::BCTS.choose(&field, piece) else { break };
            let landed = field.play(mv).unwrap();
            let features = drop_for_features(&mut plain, mv, height);
            assert_eq!(Some(Features::of(&field, landed).to_array()), features);
            assert!(field.to_grid().same_cells(&plain.to_grid()));
            clears += landed.lines;
        }
    }
    assert!(clears > 50, "{clears}");
}

/// The means and their errors are those of mdptetris on 10 by 10.
#[rstest]
#[case(Player::DELLACHERIE, 2330.0, 74.0)]
#[case(Player::BCTS, 3850.0, 124.0)]
fn the_published_means(#[case] player: Player, #[case] published: f64, #[case] its_error: f64) {
    let mut trial = Trial::new(Field::new(10, 10).unwrap());
    trial.games = 300;
    let games = trial.run(&player, &Budget::new()).unwrap();
    let mean = games.iter().map(|game| game.lines as f64).sum::<f64>() / 300.0;
    // The length of a game is about exponential, so its deviation is its mean.
    let error = its_error.hypot(published / 300_f64.sqrt());
    assert!((mean - published).abs() < 2.5 * error, "{mean}");
}

#[test]
fn a_trial_plays_the_games_of_its_episodes_on_any_threads() {
    let mut trial = Trial::new(Field::new(10, 6).unwrap());
    trial.games = 40;
    trial.seed = 5;
    trial.max_pieces = 60;
    let on = |threads| trial.run(&Player::BCTS, &Budget::new().threads(NonZeroUsize::new(threads)));
    assert_eq!(on(1), on(2));
    let games = on(1).unwrap();
    assert!(games.iter().any(|it| it.topped_out) && games.iter().any(|it| !it.topped_out));
    for (played, game) in games.into_iter().zip(0..) {
        let mut episode = Episode::new(trial.field, Dealer::new(Randomizer::Uniform, 5, game), 2);
        while episode.end().is_none() && episode.pieces_played() < 60 {
            let best = Player::BCTS.choose(episode.field(), episode.pieces().next().unwrap());
            episode.step(episode.action_of(best.unwrap()));
        }
        let mut plain = Plain::new(&trial.field.to_grid());
        let lines: usize = episode.moves().map(|mv| plain.play(mv).unwrap().1.len()).sum();
        let expected = (lines as u64, episode.pieces_played() as u64);
        assert_eq!(
            (played.lines, played.pieces),
            expected,
            "{}",
            MoveList(&Vec::from_iter(episode.moves()))
        );
    }
}

#[rstest]
fn an_action_that_is_not_legal_ends_the_game(#[values(9, 40, 64, usize::MAX)] action: usize) {
    let field = Field::new(10, 20).unwrap();
    let mut episode = Episode::new(field, Dealer::new(Randomizer::Bag, 0, 0), 0);
    assert_eq!(episode.step(action), 0);
    assert_eq!((episode.end(), episode.pieces_played()), (Some(End::Illegal), 0));
    assert_eq!(*episode.field(), field);
}

#[rstest]
fn the_modern_game_offers_the_placements_of_a_plain_grid(#[values(4, 10)] width: usize) {
    const HEIGHT: u32 = 8;
    let mut rng = Rng::new(42);
    let field = Field::new(width, HEIGHT).unwrap();
    let actions = Actions::new(&field, Steering::SRS, true);
    let mut steered = 0;
    for game in 0..12 {
        let dealer = Dealer::new(Randomizer::Bag, 1, game);
        let mut episode = Episode::with_actions(field, actions.clone(), dealer, 0);
        let mut plain = Plain::new(&field.to_grid());
        while episode.end().is_none() {
            let fits =
                |mv: &Move| mv.row.or(plain.drop_row(*mv)).unwrap() + mv.shape().height() <= HEIGHT;
            let at_hand = episode.pieces().chain(episode.held());
            let plainly = |mv: Move| if mv.row == plain.drop_row(mv) { mv.dropped() } else { mv };
            let placements = at_hand.flat_map(|it| plain.placements(it));
            let expected = BTreeSet::from_iter(placements.filter(fits).map(plainly));
            let move_of = |action| {
                let mut twin = episode.clone();
                twin.step(action);
                twin.moves().nth(episode.pieces_played())
            };
            // Every spelling plays a legal move, and the listed actions have each of those once.
            assert_eq!(BTreeSet::from_iter((0..actions.count()).filter_map(move_of)), expected);
            let listed = Vec::from_iter(episode.legal_actions());
            assert_eq!(BTreeSet::from_iter(listed.iter().filter_map(|&it| move_of(it))), expected);
            assert_eq!(listed.len(), expected.len());

            episode.step(rng.pick(&listed));
            let mv = episode.moves().last().unwrap();
            steered += usize::from(mv.row.is_some());
            plain.play(mv).unwrap();
            assert!(episode.field().to_grid().same_cells(&plain.to_grid()));
        }
    }
    assert!(steered > 0);
}

#[test]
fn a_bitboard_is_the_field_of_its_cells() {
    let mut rng = Rng::new(43);
    for rows in [0, 1, 12, 40] {
        let board = Board::from_grid(&random_grid(&mut rng, Width::STANDARD, rows, 60)).unwrap();
        let expected = Field::from_grid(&board.to_grid(), BitBoard::ROWS).unwrap();
        assert_eq!(Field::from(&BitBoard::try_from(&board).unwrap()), expected);
    }
}

#[test]
fn an_endless_game_can_be_stopped() {
    let trial = Trial::new(Field::new(10, 40).unwrap());
    assert_eq!(trial.run(&Player::BCTS, &Budget::new().work(100_000)), Err(GaveUp::Work));
}

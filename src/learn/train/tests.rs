//! The hand-written gradients against the loss's own slope, and what must hold however training is run.

use super::matrix::{Matrix, add_scaled};
use super::*;
use crate::learn::examples::Span;

/// Four sentences, three of them with a second vote.
fn examples() -> Examples {
    let mut examples = Examples::of_sample();
    examples.main.truncate(4);
    (examples.languages, examples.finds_sentences) = (vec!["tl".into(), "mixed".into()], true);
    examples.main[0].analyses[0].answers[0].language = Some(1);
    for example in &mut examples.main[1..] {
        let mut other = example.analyses[0].clone();
        other.answers.rotate_left(1);
        other.spans = vec![other.spans[0], Span { start: 1, end: 3, label: Some(0), is_sentence: true }];
        example.analyses.push(other);
    }
    examples
}

/// The feature vectors, then each dense matrix.
fn matrix(model: &mut Model, index: usize) -> &mut Matrix {
    std::iter::once(&mut model.vectors).chain(model.dense.matrices()).nth(index).unwrap()
}

fn trainer(examples: &Examples, start: Start, threads: usize) -> Trainer {
    let method = if matches!(start, Start::Refining(_)) { Method::Adam } else { Method::Muon };
    let hyperparameters = Hyperparameters { batch_words: 100, width: 32, dropout: 0.1, method };
    Trainer::new(examples, start, hyperparameters, 1, threads).unwrap()
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let examples = Examples::of_sample();
    let [one, three, many] = [1, 3, 40].map(|threads| {
        let mut trainer = trainer(&examples, Start::Random, threads);
        for batch in trainer.plan(examples.main.iter().collect()) {
            trainer.update(&batch, 0.3);
        }
        let dense = trainer.model.dense.matrices().flat_map(|matrix| matrix.values.clone());
        dense.chain(trainer.model.vectors.values).map(f32::to_bits).collect::<Vec<_>>()
    });
    assert!(one == three && one == many);
}

#[test]
fn pruning_clears_its_share_of_the_blocks_and_refining_leaves_them_clear() {
    let examples = Examples::of_sample();
    let train = |start| {
        let mut trainer = trainer(&examples, start, 1);
        for (batch, step) in trainer.plan(examples.main.iter().collect()).iter().cycle().zip(0..20) {
            trainer.update(batch, step as f32 / 20.0);
        }
        assert!(trainer.is_pruned());
        trainer.weights(1.0)
    };
    let is_clear = |weights: &Weights| -> Vec<bool> {
        let of_map = |map: &crate::parsing::network::weights::Map| {
            let (outputs, weights) = (map.bias.len(), map.weights.clone());
            (0..weights.len() / 64).map(move |block| {
                let first = block * 16 / outputs * 4 * outputs + block * 16 % outputs;
                (0..64).all(|at| weights[first + at / 16 * outputs + at % 16] == 0)
            })
        };
        weights.maps.iter().flat_map(of_map).collect()
    };
    let whole = train(Start::Random);
    assert!(!is_clear(&whole).contains(&true));
    let pruned = train(Start::Pruning(&whole, 0.5));
    let clear = is_clear(&pruned);
    assert_eq!(clear.iter().filter(|&&is_clear| is_clear).count(), clear.len() / 2);
    let refined = train(Start::Refining(&pruned));
    assert!(refined != pruned && is_clear(&refined) == clear);
}

#[test]
fn distillation_pulls_every_matrix_back_towards_the_teacher() {
    let examples = examples();
    let Trainer { model: mut teacher, rows, mut rng, .. } = trainer(&examples, Start::Random, 1);
    teacher.vectors = Matrix::random(teacher.features.len(), teacher.vectors.columns, 0.4, &mut rng);
    // Only an arc that the teacher is fairly sure of is asked for its relation.
    teacher.dense.arcs.weights.values.iter_mut().for_each(|weight| *weight *= 30.0);
    let (mut gradient, batch) = (Gradient::new(&teacher, Some(teacher.clone()), 1, 0), Vec::from_iter(&examples.main));
    for index in 0..teacher.dense.matrices().count() {
        let mut model = teacher.clone();
        let moved = model.dense.matrices().nth(index).unwrap();
        let change = Matrix::random(moved.height(), moved.columns, 0.05, &mut rng);
        add_scaled(&mut moved.values, 1.0, &change.values);
        gradient.set(&model, batch::parts(&batch, 1, &mut rng), &rows, 0.0);
        let slopes = &gradient.dense.matrices().nth(index).unwrap().values;
        assert!(slopes.iter().zip(&change.values).map(|(slope, change)| slope * change).sum::<f32>() > 0.0, "{index}");
    }
}

#[test]
fn every_gradient_is_the_slope_of_the_loss() {
    let examples = examples();
    let Trainer { mut model, rows, mut gradient, mut rng, .. } = trainer(&examples, Start::Random, 2);
    model.vectors = Matrix::random(model.features.len(), model.vectors.columns, 0.4, &mut rng);
    let batch: Vec<_> = examples.main.iter().collect();
    let loss = |model: &Model, gradient: &mut Gradient| {
        gradient.set(model, batch::parts(&batch, 2, &mut fastrand::Rng::with_seed(2)), &rows, 0.1)
    };

    loss(&model, &mut gradient);
    let mut of_vectors = Matrix::zeros(model.features.len(), model.vectors.columns);
    for (feature, gradients) in gradient.of_features() {
        add_scaled(of_vectors.row_mut(feature as usize), 1.0, gradients);
    }
    let gradients: Vec<Matrix> = [of_vectors].into_iter().chain(gradient.dense.matrices().map(|m| m.clone())).collect();
    for (index, exact) in gradients.iter().enumerate() {
        const STEP: f32 = 0.01;

        let steepness = exact.values.iter().map(|value| value * value).sum::<f32>().sqrt();
        let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|step| {
            add_scaled(&mut matrix(&mut model, index).values, step / steepness, &exact.values);
            loss(&model, &mut gradient)
        });
        let slope = (above - below) / (2.0 * STEP);
        assert!((slope / steepness - 1.0).abs() < 0.05, "matrix {index}: slope {slope}, gradient {steepness}");
    }
}

//! The hand-written gradients, against the loss's own slope.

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

fn trainer(examples: &Examples, pruned_share: f32, threads: usize) -> Trainer {
    let hyperparameters = Hyperparameters { batch_words: 100, width: 32, dropout: 0.1, pruned_share };
    Trainer::new(examples, None, hyperparameters, 1, threads).unwrap()
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let examples = Examples::of_sample();
    let [one, three, many] = [1, 3, 40].map(|threads| {
        let mut trainer = trainer(&examples, 0.5, threads);
        for batch in trainer.plan(examples.main.iter().collect()) {
            trainer.update(&batch, 0.3);
        }
        let dense = trainer.model.dense.matrices().flat_map(|matrix| matrix.values.clone());
        dense.chain(trainer.model.vectors.values).map(f32::to_bits).collect::<Vec<_>>()
    });
    assert!(one == three && one == many);
}

#[test]
fn every_gradient_is_the_slope_of_the_loss() {
    let examples = examples();
    let Trainer { mut model, rows, mut gradient, mut rng, .. } = trainer(&examples, 0.0, 1);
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

//! The hand-written gradients, against the loss's own slope.

use super::matrix::Matrix;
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

#[test]
fn every_gradient_is_the_slope_of_the_loss() {
    let examples = examples();
    let hyperparameters =
        Hyperparameters { batch_words: 100, width: 32, dropout: 0.1, dense_rate_scale: 1.0, feature_rate_scale: 1.0 };
    let Trainer { mut model, rows, mut maps, passes: [mut pass, _], mut rng, .. } =
        Trainer::new(&examples, None, hyperparameters, 1, 1);
    model.vectors = Matrix::random(model.features.len(), model.vectors.columns, 0.4, &mut rng);
    let batch = Batch::new(&examples.main.iter().collect::<Vec<_>>(), &rows, &mut rng);
    let mut loss = |model: &Model, pass: &mut Pass| {
        maps.iter_mut().zip(&model.dense.maps).for_each(|(packed, map)| packed.pack(map));
        pass.run(model, &maps, &batch, hyperparameters.dropout, &mut fastrand::Rng::with_seed(2))
    };

    loss(&model, &mut pass);
    let mut of_vectors = Matrix::zeros(model.features.len(), model.vectors.columns);
    for &(row, feature) in &batch.features {
        add_scaled(of_vectors.row_mut(feature as usize), 1.0, pass.word_gradients.row(row as usize));
    }
    let gradients: Vec<Matrix> = [of_vectors].into_iter().chain(pass.gradient.matrices().map(|m| m.clone())).collect();
    for (index, gradient) in gradients.iter().enumerate() {
        const STEP: f32 = 0.01;

        let steepness = gradient.values.iter().map(|value| value * value).sum::<f32>().sqrt();
        let [above, below, _] = [STEP, -2.0 * STEP, STEP].map(|step| {
            add_scaled(&mut matrix(&mut model, index).values, step / steepness, &gradient.values);
            loss(&model, &mut pass)
        });
        let slope = (above - below) / (2.0 * STEP);
        assert!((slope / steepness - 1.0).abs() < 0.05, "matrix {index}: slope {slope}, gradient {steepness}");
    }
}

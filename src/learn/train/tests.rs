//! The hand-written gradients, against the loss's own slope.

use super::matrix::Matrix;
use super::*;
use crate::read::{Options, Reader};
use crate::words::{Scratch, Splitter};

fn examples() -> Examples {
    let file = include_str!("../../../corpora/taglish.conllu");
    let mut examples = Examples::default();
    for sentence in Reader::new(file.as_bytes(), "sample.conllu", &Options::default()).unwrap().sentences().take(4) {
        let mut sentence = sentence.unwrap();
        Splitter::default().describe(&mut Scratch::default(), &mut sentence.words);
        let example = examples.number(&sentence);
        examples.main.extend(example);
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
    let regime = Regime { batch_words: 100, dropout: 0.1, dense_pace: 1.0, feature_pace: 1.0 };
    let Trainer { mut model, rows, mut maps, passes: [mut pass, _], mut rng, .. } =
        Trainer::new(&examples, None, regime, 1, 1);
    model.vectors = Matrix::random(model.features.len(), model.vectors.columns, 0.4, &mut rng);
    let batch = Batch::new(&examples.main.iter().collect::<Vec<_>>(), &rows, &mut rng);
    let mut loss = |model: &Model, pass: &mut Pass| {
        maps.iter_mut().zip(&model.dense.maps).for_each(|(packed, map)| packed.pack(map));
        pass.run(model, &maps, &batch, regime.dropout, &mut fastrand::Rng::with_seed(2))
    };

    loss(&model, &mut pass);
    let mut of_vectors = Matrix::zeros(model.features.len(), model.vectors.columns);
    for &(row, feature) in &batch.features {
        add_scaled(of_vectors.row_mut(feature as usize), 1.0, pass.word_errors.row(row as usize));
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

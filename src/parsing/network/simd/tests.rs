//! Every kernel that this processor has, against plain arithmetic.

use super::*;

#[test]
fn every_kernel_gives_the_exact_product_modulo_two_to_the_sixteenth() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (lanes, pruned) in (1..=LANES).flat_map(|lanes| [0.0, 0.7, 1.0].map(|pruned| (lanes, pruned))) {
        let (strips, panels) = (rng.usize(1..10), rng.usize(1..5));
        let (width, height) = (strips * BLOCK_OUTPUTS, panels * BLOCK_OUTPUTS);
        let mut input = || if rng.bool() { 127 } else { rng.u8(..128) };
        let inputs: Vec<Strip<u8>> =
            (0..strips).map(|_| Strip([[(); _]; _].map(|lane| lane.map(|()| input())))).collect();
        let is_pruned: Vec<bool> = (0..width / 4 * panels).map(|_| rng.f32() < pruned).collect();
        let weights: Vec<i8> = (0..width * height)
            .map(|at| if is_pruned[at / height / 4 * panels + at % height / 16] { 0 } else { rng.i8(..) })
            .collect();
        let bias: Vec<i16> = (0..height).map(|_| rng.i16(..)).collect();
        let exact = |lane: usize, output: usize| {
            let term = |at: usize| i32::from(inputs[at / 16][lane][at % 16]) * i32::from(weights[at * height + output]);
            ((0..width).map(term).sum::<i32>() + i32::from(bias[output])) as i16
        };

        let (map, mut kernels) = (SparseMap::new(&weights, &bias), 0);
        for (kernel, product) in SPARSE_PRODUCTS.iter().enumerate() {
            let mut outputs = vec![Strip::default(); panels];
            if product(&map, &inputs, lanes, &mut outputs) {
                kernels += 1;
                for (lane, output) in (0..lanes * height).map(|at| (at / height, at % height)) {
                    assert_eq!(outputs[output / 16][lane][output % 16], exact(lane, output), "kernel {kernel}");
                }
            }
        }
        assert!(kernels > usize::from(cfg!(target_arch = "aarch64")));
    }
}

#[test]
fn every_kernel_gives_the_same_floating_point_bits() {
    let mut rng = fastrand::Rng::with_seed(2);
    for rows in 1..=13 {
        let (depth, panels) = (rng.usize(1..40), rows % 8 + 1);
        let left: Vec<f32> = (0..rows * depth).map(|_| rng.f32() - 0.5).collect();
        let lines: Vec<Line> = (0..depth * panels).map(|_| Line([(); 16].map(|()| rng.f32()))).collect();
        let exact = |at: usize| {
            let (row, panel) = (&left[at / 16 / panels * depth..][..depth], &lines[at / 16 % panels * depth..]);
            row.iter().zip(panel).fold(1.0, |sum, (value, line)| value.mul_add(line.0[at % 16], sum))
        };
        let expected: Vec<f32> = (0..rows * panels * 16).map(exact).collect();
        for product in dense::PRODUCTS {
            let mut sums = vec![1.0; expected.len()];
            if product(&left, &lines, depth, sums.as_chunks_mut().0) {
                assert_eq!(sums, expected);
            }
        }
    }
}

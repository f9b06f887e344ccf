"""Gaussian mixture regression (Toda et al. 2008; Calinon et al. 2007)."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# The weight, in frames, of a prior that the inputs are independent.
_PRIOR_FRAMES = 10


@dataclass(frozen=True, eq=False)
class MixtureRegression:
    """A mixture over standardised inputs and outputs side by side."""

    weights: NDArray[np.floating]
    means: NDArray[np.floating]
    covariances: NDArray[np.floating]
    centre: NDArray[np.floating]
    scale: NDArray[np.floating]

    @classmethod
    def fit(
        cls, inputs: NDArray[np.floating], outputs: NDArray[np.floating], components: int
    ) -> MixtureRegression:
        """Fit `components` Gaussians by EM to `inputs` and `outputs`, each of shape (frames, dimensions)."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.mixture import GaussianMixture

        joint = np.hstack([inputs, outputs])
        centre, scale = joint.mean(axis=0), joint.std(axis=0) + 1e-9
        components = min(components, len(joint))
        floor = max(1e-4, _PRIOR_FRAMES * components / len(joint))
        mixture = GaussianMixture(components, reg_covar=floor, tol=1e-2, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            mixture.fit((joint - centre) / scale)
        weights, means, covariances = map(
            np.asarray, (mixture.weights_, mixture.means_, mixture.covariances_)
        )
        return cls(weights, means, covariances, centre, scale)

    def predict(self, inputs: NDArray[np.floating]) -> NDArray[np.floating]:
        """Return the conditional mean of the outputs given `inputs`, shape (frames, outputs)."""
        size = inputs.shape[1]
        standardized = (inputs - self.centre[:size]) / self.scale[:size]
        log_likelihoods, predictions = [], []
        for weight, mean, covariance in zip(self.weights, self.means, self.covariances, strict=True):
            offset, input_covariance = standardized - mean[:size], covariance[:size, :size]
            solved = offset @ np.linalg.inv(input_covariance)
            log_likelihoods.append(
                np.log(weight) - ((offset * solved).sum(axis=1) + np.linalg.slogdet(input_covariance)[1]) / 2
            )
            predictions.append(mean[size:] + solved @ covariance[:size, size:])
        responsibilities = np.exp(log_likelihoods - np.max(log_likelihoods, axis=0))
        expected = np.einsum("kn,kno->no", responsibilities / responsibilities.sum(axis=0), predictions)
        return expected * self.scale[size:] + self.centre[size:]

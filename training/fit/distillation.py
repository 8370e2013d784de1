"""The loss of one network that imitates an ensemble, with an output column for each teacher."""

from torch import Tensor
from torch.nn import functional

from energies import Energies
from tensors import Batch

HUBER_WIDTH = 0.2
# Sites count fully within this distance of pH 7, and ever less beyond it.
FULL_WEIGHT_SPAN = 6.0
LEAST_WEIGHT = 0.1


def teacher_loss(batch: Batch, student: Energies) -> Tensor:
    teachers = Energies(**batch.taught)
    beyond = (teachers.pka.mean(1) - 7).abs() - FULL_WEIGHT_SPAN
    site_weights = (1 - beyond / 4).clamp(LEAST_WEIGHT, 1)
    pair_weights = site_weights[batch.inputs["pairSites"]].prod(1).sqrt()

    def mean_misfit(predicted: Tensor, taught: Tensor) -> Tensor:
        return functional.smooth_l1_loss(predicted.mean(1), taught.mean(1), beta=HUBER_WIDTH, reduction="none")

    def misfit(predicted: Tensor, taught: Tensor) -> Tensor:
        each = functional.smooth_l1_loss(predicted, taught, beta=HUBER_WIDTH, reduction="none")
        return mean_misfit(predicted, taught) + 0.2 * each.mean(1)

    total = (
        (site_weights * misfit(student.pka, teachers.pka)).sum()
        + 0.4 * (pair_weights * misfit(student.coupling, teachers.coupling)).sum()
        + 0.1 * (site_weights * (student.expected_error / teachers.expected_error)[:, 0].log().abs()).sum()
        + 2 * mean_misfit(student.log_p, teachers.log_p).sum()
        + 0.5 * (site_weights * mean_misfit(student.ion_cost, teachers.ion_cost)).sum()
        + 0.2 * (pair_weights * mean_misfit(student.ion_coupling, teachers.ion_coupling)).sum()
        + 0.1 * (student.log_p_error / teachers.log_p_error).log().abs().sum()
    )
    return total / len(batch.site_counts)

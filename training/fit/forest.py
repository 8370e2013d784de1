"""Fits the random forest baseline to the fingerprints from training/labels/export-forest.ts.

Usage: python training/fit/forest.py FINGERPRINTS.json models/forest.onnx
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from scipy.sparse import csr_matrix
from sklearn.ensemble import RandomForestRegressor

# The published forest has 1,000 trees. This many fit in 10 MB.
TREES = 100
SEED = 24
NO_CHILD = -1


def to_onnx(forest: RandomForestRegressor, bits: int) -> onnx.ModelProto:
    """Writes the TreeEnsemble operator, which takes a third of the bytes of skl2onnx's older one."""
    columns: dict[str, list[int]] = {}
    roots: list[int] = []
    leaf_values: list[float] = []
    split_count = 0
    for estimator in forest.estimators_:
        tree = estimator.tree_
        is_leaf = tree.children_left == NO_CHILD
        # The operator numbers splits and leaves separately, across all trees.
        numbers = np.where(
            is_leaf,
            np.cumsum(is_leaf) - 1 + len(leaf_values),
            np.cumsum(~is_leaf) - 1 + split_count,
        )
        left, right = tree.children_left[~is_leaf], tree.children_right[~is_leaf]
        for name, values in {
            "nodes_featureids": tree.feature[~is_leaf],
            "nodes_truenodeids": numbers[left],
            "nodes_trueleafs": is_leaf[left],
            "nodes_falsenodeids": numbers[right],
            "nodes_falseleafs": is_leaf[right],
        }.items():
            columns.setdefault(name, []).extend(values.astype(int).tolist())
        roots.append(split_count)
        split_count += len(left)
        leaf_values.extend(tree.value[is_leaf, 0, 0])

    node = helper.make_node(
        "TreeEnsemble",
        ["fingerprints"],
        ["pKa"],
        domain="ai.onnx.ml",
        n_targets=1,
        aggregate_function=0,  # the mean
        tree_roots=roots,
        nodes_modes=numpy_helper.from_array(np.zeros(split_count, np.uint8)),  # less or equal
        nodes_splits=numpy_helper.from_array(np.full(split_count, 0.5, np.float32)),
        leaf_targetids=[0] * len(leaf_values),
        leaf_weights=numpy_helper.from_array(np.array(leaf_values, np.float32)),
    )
    node.attribute.extend(helper.make_attribute(name, values) for name, values in columns.items())
    graph = helper.make_graph(
        [node],
        "forest",
        [helper.make_tensor_value_info("fingerprints", TensorProto.FLOAT, [None, bits])],
        [helper.make_tensor_value_info("pKa", TensorProto.FLOAT, [None, 1])],
    )
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("ai.onnx.ml", 5)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10)


def main(source: Path, target: Path) -> None:
    data = json.loads(source.read_text())
    fingerprints = np.zeros((len(data["pKa"]), data["bits"]), np.float32)
    for row, set_bits in enumerate(data["fingerprints"]):
        fingerprints[row, set_bits] = 1
    forest = RandomForestRegressor(n_estimators=TREES, random_state=SEED, oob_score=True)
    forest.fit(csr_matrix(fingerprints), data["pKa"])
    model = to_onnx(forest, data["bits"])
    onnx.checker.check_model(model)
    onnx.save(model, target)
    error = np.sqrt(np.mean((forest.oob_prediction_ - data["pKa"]) ** 2))
    print(f"{len(fingerprints)} molecules, out-of-bag RMSE {error:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

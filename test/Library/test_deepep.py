"""DeepEP's kernels send tokens to their experts' ranks and back, among eight simulated GPUs."""

import library_mistakes as mistakes
import pytest
import torch
import tvm
from library_runs import process
from tirx_kernels.ported.deepep import combine, dispatch
from tirx_kernels.ported.deepep.utils._buffer import WORKSPACE_ALIGNED_BYTES

pytestmark = pytest.mark.library_run

RANKS, TOKENS, HIDDEN, EXPERTS, TOP = 8, 12, 7168, 256, 6
LOCAL_EXPERTS, CAPACITY, SMS = EXPERTS // RANKS, RANKS * TOKENS, 2
CONFIG = {"world_size": RANKS, "num_tokens": TOKENS, "hidden": HIDDEN}
CONFIG |= {"num_experts": EXPERTS, "num_topk": TOP, "masked_ratio": 0.2}


def build(module):
    functions = module.get_kernel(**CONFIG, num_sms=SMS)
    return [tvm.compile(each, target="cuda", tir_pipeline="tirx") for each in functions]


def flat(*tensors):
    return [
        each.view(torch.uint8 if each.dtype == torch.bfloat16 else each.dtype).view(-1)
        for each in tensors
    ]


class Rank:
    def __init__(self, number):
        self.number, self.device = number, f"cuda:{number}"
        given = dispatch.prepare_data(**CONFIG, rank=number)
        self.x, self.experts, self.weights = given["x"], given["topk_idx"], given["topk_weights"]
        size = WORKSPACE_ALIGNED_BYTES + CAPACITY * max(
            dispatch.TOKEN_BYTES_GMEM, combine.COMBINE_TOKEN_BYTES
        )
        self.window = torch.zeros(size, dtype=torch.uint8, device=self.device)
        self.buffer = self.window.data_ptr() + WORKSPACE_ALIGNED_BYTES

        self.counts, self.expert_counts = self.empty(RANKS), self.empty(LOCAL_EXPERTS + 1)
        self.unaligned_counts, self.sources = (
            self.empty(LOCAL_EXPERTS),
            self.empty(CAPACITY, 2 + TOP),
        )
        self.got_x = self.empty(CAPACITY, HIDDEN, dtype=torch.bfloat16)
        self.got_experts = self.empty(CAPACITY, TOP, dtype=torch.int64)
        self.got_weights = self.empty(CAPACITY, TOP, dtype=torch.float32)
        self.sums = self.empty(TOKENS, HIDDEN, dtype=torch.bfloat16)
        self.returned_weights = self.empty(TOKENS, TOP, dtype=torch.float32)

    def empty(self, *shape, dtype=torch.int32):
        return torch.empty(shape, dtype=dtype, device=self.device)

    def meet(self, ranks):
        table = torch.tensor([each.window.data_ptr() for each in ranks], device=self.device)
        self.peers = [table, table + WORKSPACE_ALIGNED_BYTES, self.window.data_ptr(), self.buffer]

    def dispatch(self, send, unpack):
        copied, slots = torch.empty_like(self.experts), self.empty(*self.experts.shape)
        send(
            *flat(self.x, self.experts, self.weights, copied),
            *flat(self.counts, self.expert_counts, self.unaligned_counts, slots),
            *(*self.peers, len(self.x), self.number),
        )
        unpack(
            *(self.buffer, self.counts, self.expert_counts[1:]),
            *flat(self.got_x, self.got_experts, self.got_weights, self.sources),
            *(self.unaligned_counts, CAPACITY, self.number),
        )

    def combine(self, send, reduce):
        """The experts of a rank multiply a token by a number of that rank's."""
        results = self.got_x * (self.number + 1)
        experts = self.empty(TOKENS, TOP, dtype=torch.int64).zero_()
        experts[: len(self.x)] = self.experts
        send(
            *flat(results, self.got_weights, self.sources, self.counts),
            *(*self.peers, CAPACITY, self.number),
        )
        reduce(
            *flat(self.sums, self.returned_weights, experts.view(torch.int32)),
            *(self.buffer, len(self.x)),
        )

    def goes_to(self, number):
        """For each choice of each token, whether that expert lives on that rank."""
        return self.experts.cpu() // LOCAL_EXPERTS == number


def check_what_has_come(rank, ranks):
    wanted = [
        (source, token)
        for source in ranks
        for token in source.goes_to(rank.number).any(dim=1).nonzero().view(-1).tolist()
    ]
    assert rank.counts[-1].item() == len(wanted) > 0
    # Atomics decide the order within the tokens of one source.
    origins, rows = rank.sources[: len(wanted), 0].cpu().sort()
    assert origins.tolist() == [source.number * TOKENS + token for source, token in wanted]
    for row, (source, token) in zip(rows.tolist(), wanted, strict=True):
        is_here = source.goes_to(rank.number)[token]
        local = torch.where(is_here, source.experts[token].cpu() % LOCAL_EXPERTS, -1)
        assert torch.equal(rank.got_x[row].cpu(), source.x[token].cpu())
        assert rank.got_experts[row].tolist() == local.tolist()
        assert rank.got_weights[row].tolist() == source.weights[token].tolist()


def check_what_has_returned(rank):
    x, experts = rank.x.cpu(), rank.experts.cpu()
    terms = [(x * (n + 1)).float() * rank.goes_to(n).any(dim=1, keepdim=True) for n in range(RANKS)]
    torch.testing.assert_close(rank.sums[: len(x)].cpu(), sum(terms).bfloat16(), atol=0, rtol=2**-7)
    assert torch.equal(rank.returned_weights[: len(x)].cpu(), rank.weights.cpu() * (experts >= 0))


def exchange(seed):
    with process.make_gpu("deepep_dispatch", sms=SMS, devices=RANKS, seed=seed, check=True) as gpu:
        list_findings = process.keep_findings(gpu)
        ranks, kernels = [Rank(number) for number in range(RANKS)], build(dispatch)
        for rank in ranks:
            rank.meet(ranks)
            rank.dispatch(*kernels)
        for rank in ranks:
            check_what_has_come(rank, ranks)
        kernels = build(combine)
        for rank in ranks:
            rank.combine(*kernels)
        for rank in ranks:
            check_what_has_returned(rank)
        return list_findings()


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.sweep)])
def test_tokens_go_out_and_come_back(seed):
    findings = process.in_child(lambda: exchange(seed))
    mistakes.assert_known(findings, "deepep_dispatch", "deepep_combine")

from threadpoolctl import threadpool_limits

from spacy_topicseg.util.threads import _blas, one_blas_thread


def test_the_users_limit_returns_when_the_last_caller_leaves():
    def limits():
        return {each["num_threads"] for each in _blas().info()}

    with threadpool_limits(2, "blas"):
        before, first, second = limits(), one_blas_thread(), one_blas_thread()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert limits() <= {1}
        second.__exit__(None, None, None)
        assert limits() == before

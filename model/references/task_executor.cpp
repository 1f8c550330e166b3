#include "model/references/task_executor.h"

#include <optional>
#include <vector>

namespace gcsim {
namespace {

// Hands lists to threads in turn.
class RoundRobin {
 public:
  RoundRobin(std::size_t lists, std::size_t threads) : lists_(lists), rounds_(threads) {}

  std::optional<std::size_t> next_for(std::size_t thread) {
    const std::size_t list = thread + rounds_[thread] * rounds_.size();
    if (list >= lists_) return std::nullopt;
    ++rounds_[thread];
    return list;
  }

 private:
  std::size_t lists_;
  std::vector<std::size_t> rounds_;
};

auto steps_of(AbstractRefProcTaskExecutor::ProcessTask& task, Tracer& tracer, std::size_t threads) {
  return [&task, &tracer, threads, turns = RoundRobin(task.list_count(), threads)](Worker& worker) mutable {
    if (tracer.step(worker)) return true;
    const std::optional<std::size_t> list = turns.next_for(worker.index % threads);
    if (list) task.work(*list, tracer, worker);
    return list.has_value();
  };
}

auto steps_of(AbstractRefProcTaskExecutor::EnqueueTask& task, std::size_t threads) {
  return [&task, threads, turns = RoundRobin(task.list_count(), threads)](Worker& worker) mutable {
    const std::optional<std::size_t> list = turns.next_for(worker.index % threads);
    if (list) task.work(*list, worker);
    return list.has_value();
  };
}

}  // namespace

void SerialRefProcTaskExecutor::execute(ProcessTask& task, Tracer& tracer) {
  executor_.run_alone(steps_of(task, tracer, 1));
}

void SerialRefProcTaskExecutor::execute(EnqueueTask& task) { executor_.run_alone(steps_of(task, 1)); }

void ParallelRefProcTaskExecutor::execute(ProcessTask& task, Tracer& tracer) {
  executor_.run(task.name(), steps_of(task, tracer, executor_.worker_count()),
                task.marks_oops_alive() ? Stealing::allowed : Stealing::none);
}

void ParallelRefProcTaskExecutor::execute(EnqueueTask& task) {
  executor_.run(task.name(), steps_of(task, executor_.worker_count()), Stealing::none);
}

}  // namespace gcsim

#pragma once

#include <cstddef>
#include <string_view>

#include "model/references/tracer.h"
#include "model/time/executor.h"

namespace gcsim {

// Runs the tasks of reference processing, each of which is so many lists.
class AbstractRefProcTaskExecutor {
 public:
  class Task {
   public:
    Task(std::string_view name, std::size_t list_count) : name_(name), list_count_(list_count) {}
    virtual ~Task() = default;

    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] std::size_t list_count() const { return list_count_; }

   private:
    std::string_view name_;
    std::size_t list_count_;
  };

  class ProcessTask : public Task {
   public:
    using Task::Task;
    virtual void work(std::size_t list, Tracer& tracer, Worker& worker) = 0;
    // If not, there is nothing to steal.
    [[nodiscard]] virtual bool marks_oops_alive() const { return true; }
  };

  class EnqueueTask : public Task {
   public:
    using Task::Task;
    virtual void work(std::size_t list, Worker& worker) = 0;
  };

  virtual ~AbstractRefProcTaskExecutor() = default;
  // What a list keeps alive is followed before its thread takes another.
  virtual void execute(ProcessTask& task, Tracer& tracer) = 0;
  virtual void execute(EnqueueTask& task) = 0;
};

// The thread that called for the collection takes the lists in order.
class SerialRefProcTaskExecutor final : public AbstractRefProcTaskExecutor {
 public:
  explicit SerialRefProcTaskExecutor(Executor& executor) : executor_(executor) {}
  void execute(ProcessTask& task, Tracer& tracer) override;
  void execute(EnqueueTask& task) override;

 private:
  Executor& executor_;
};

// Of N workers, worker i takes lists i, i + N, and so on.
class ParallelRefProcTaskExecutor final : public AbstractRefProcTaskExecutor {
 public:
  explicit ParallelRefProcTaskExecutor(Executor& executor) : executor_(executor) {}
  void execute(ProcessTask& task, Tracer& tracer) override;
  void execute(EnqueueTask& task) override;

 private:
  Executor& executor_;
};

}  // namespace gcsim

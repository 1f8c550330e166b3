#include "sim/workloads/vocabulary.h"

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/layout.h"
#include "sim/workloads/amounts.h"
#include "sim/workloads/description.h"
#include "sim/workloads/limits.h"

namespace gcsim {
namespace {

// Remembers where a value stood, for errors that show only beside other values.
template <class T>
json::Type<T> placed(json::Type<T> type) {
  return {type.form, [read = std::move(type.read)](const json::Node& node) {
            T value = read(node);
            value.place = node;
            return value;
          }};
}

template <class T>
json::Type<std::vector<T>> one_or_several(const json::Type<T>& item) {
  return json::one_of<std::vector<T>>(
      "", "", {json::convert(item, [](T one) { return std::vector<T>{std::move(one)}; }), json::list(item, 1)});
}

json::Type<Distribution> object_size_type() { return random_size_type(kObjectHeaderSize, kMaxObjectSize); }

json::Type<Shape> shape_type() {
  const auto fields = json::object<Shape>(
      "shape", "What an object is. The JVM's object layout gives its size.",
      {json::required("kind", &Shape::kind,
                      json::choice<ObjectKind>({{"instance", ObjectKind::instance}, {"array", ObjectKind::array}}),
                      "An array's header also holds its length."),
       json::optional("pointers", &Shape::pointers, json::whole_number<std::uint32_t>(0, limits::kCacheEntries),
                      "A structure's links come first, and the rest stay null."),
       json::optional("bytes", &Shape::other, json::size(),
                      "Of the fields or elements that are not pointers, without header or padding.")});
  return json::convert(fields, [](const Shape& shape) {
    if (to_bytes(ObjectLayout{}.size_of(shape)) > kMaxObjectSize) {
      throw InputError(fmt::format("expected an object of at most {}g", kMaxObjectSize / kGiB));
    }
    return shape;
  });
}

json::Type<ReferenceKind> reference_type() {
  std::vector<std::pair<std::string, ReferenceKind>> kinds;
  kinds.reserve(kReferenceKinds.size());
  for (const ReferenceKind kind : kReferenceKinds) kinds.emplace_back(name_of(kind), kind);
  return json::choice(kinds);
}

const json::Type<std::vector<ObjectsDescription>>& objects_type() {
  using D = ObjectsDescription;
  static const auto type = one_or_several(placed(json::object<D>(
      "objects", "Objects that are alike in size, lifetime and links.",
      {json::optional("name", &D::name, json::text(), "A later entry of the same name adds to the same objects."),
       json::optional("share", &D::share, share_type(),
                      "Of the bytes allocated. Entries without one divide what is left; if there is none, it goes to "
                      "objects that die at once."),
       json::optional("size", &D::size, object_size_type(), "Of one object under the default layout, header included.",
                      "the phase's"),
       json::optional("shape", &D::shape, shape_type(), "The fields of each object, in place of `size`."),
       json::optional("lifetime", &D::lifetime, lifetime_type(),
                      "Of each object, or of a structure from when it is complete.",
                      R"(0; "forever" for a queue or cache)"),
       json::optional("structure", &D::structure,
                      json::choice<Structure>({{"group", Structure::group},
                                               {"list", Structure::list},
                                               {"tree", Structure::tree},
                                               {"queue", Structure::queue},
                                               {"cache", Structure::cache}}),
                      "How the objects hang together. Those of a group have no links, but die together."),
       json::optional("count", &D::count, json::whole_number(1, 1'000'000'000'000), "The objects in one structure.",
                      "all those of a phase"),
       json::optional("capacity", &D::capacity, json::size(kObjectHeaderSize),
                      "The bytes in one structure, in place of `count`."),
       json::optional("fanout", &D::fanout, json::whole_number<std::uint32_t>(1, 1'000'000),
                      "The children of each node of a tree."),
       json::optional("unlink", &D::unlink, json::boolean(),
                      "Whether a queue clears the link of a node that it removes."),
       json::optional("evict", &D::evict,
                      json::choice<Eviction>({{"random", Eviction::random}, {"oldest", Eviction::oldest}}),
                      "The entry that a full cache gives up."),
       json::optional("reference", &D::reference, reference_type(),
                      "Each object, list or tree is held through a reference of this kind; `final` gives it a "
                      "finalizer instead."),
       json::optional("referent_lifetime", &D::referent_lifetime, lifetime_type(),
                      "How long what a reference points at is held strongly too.", "0"),
       json::optional("reads", &D::reads, json::whole_number<std::uint32_t>(0, 1000),
                      "Calls of `get()` on random entries of a cache of references, for each new entry.")})));
  return type;
}

json::Type<std::vector<ThreadsDescription>> threads_type() {
  using D = ThreadsDescription;
  const auto group = json::object<D>(
      "thread group", "Threads that take turns at the same work.",
      {json::optional("name", &D::name, json::text(), "`thread_groups.csv` has the TLAB waste of each name."),
       json::optional("count", &D::count, json::whole_number<std::uint32_t>(0, limits::kWorkloadThreads),
                      "How many threads."),
       json::optional("rate", &D::rate, rate_type(), "Of all the group's threads together.", "the phase's"),
       json::optional("objects", &D::objects, objects_type(), "What they allocate.", "the phase's")});
  const auto alike = [](std::uint32_t count) { return std::vector{D{.count = count}}; };
  return json::one_of<std::vector<D>>(
      "", "",
      {json::convert(json::whole_number<std::uint32_t>(1, limits::kWorkloadThreads), alike), one_or_several(group)});
}

json::Type<std::optional<GcRequest>> gc_request() {
  using Request = std::optional<GcRequest>;
  std::vector<std::pair<std::string, Request>> words;
  for (const GcRequest request : {GcRequest::metadata, GcRequest::forced})
    words.emplace_back(name_of(request), request);
  const auto if_true = [](bool asks) { return asks ? Request(GcRequest::system) : Request(); };
  return json::one_of<Request>("", "", {json::convert(json::boolean(), if_true), json::choice(words)});
}

const json::Type<PhaseDescription>& phase_type() {
  using D = PhaseDescription;
  static const auto type = placed(json::object<D>(
      "phase",
      "A stretch of a generated program; the whole workload is one too. The phases inside it inherit its `rate`, "
      "`size`, `objects` and `threads`.",
      {json::optional("name", &D::name, json::text(), "For the reader."),
       json::optional("allocate", &D::allocate, random_size_type({}, limits::kWorkloadBytes), "Its length in bytes."),
       json::optional("duration", &D::duration, random_time_type(), "Its length in time, without the pauses."),
       json::optional("rate", &D::rate, rate_type(), "How fast it allocates between pauses.", R"("500m/s")"),
       json::optional("size", &D::size, object_size_type(), "Of objects that have no size of their own.",
                      R"({"median": 40})"),
       json::optional("objects", &D::objects, objects_type(), "What it allocates.", "objects that die at once"),
       json::optional("threads", &D::threads, threads_type(), "A number of like threads, or groups of them.", "1"),
       json::optional("phases", &D::phases, json::list(json::deferred(phase_type), 1),
                      "Its parts, in order, in place of a length."),
       json::optional("repeat", &D::repeat, json::whole_number(0, limits::kPhasesRun), "How many times it runs."),
       json::optional(
           "gc", &D::gc, gc_request(),
           "Whether it ends with `System.gc()`, or with [another request](workloads.md#phases) for a collection.",
           "false")}));
  return type;
}

}  // namespace

json::Type<std::shared_ptr<const Workload>> generated_workload_type() {
  return {phase_type().form, [](const json::Node& node) {
            // First, because a distribution that takes three values to spell takes kilobytes to hold.
            if (const std::size_t values = node.value_count(); values > limits::kWorkloadValues) {
              node.fail(fmt::format("this is spelt in {} values; the limit is {}", values, limits::kWorkloadValues));
            }
            return std::make_shared<const Workload>(resolve(phase_type().read(node)));
          }};
}

}  // namespace gcsim

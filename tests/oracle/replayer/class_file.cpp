#include "tests/oracle/replayer/class_file.h"

#include <initializer_list>
#include <string_view>

#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

// The format is that of chapter 4 of the Java Virtual Machine Specification.

constexpr std::uint64_t kMostFields = 10'000;
constexpr std::size_t kPublic = 1;
constexpr std::size_t kStatic = 8;

std::string shorts(std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values) bytes += {static_cast<char>(value >> 8U), static_cast<char>(value)};
  return bytes;
}

// Each function adds an entry, and returns its index.
class ConstantPool {
 public:
  std::size_t text(std::string_view words) { return add('\x01' + shorts({words.size()}) + std::string(words)); }
  std::size_t type(std::string_view name) { return add('\x07' + shorts({text(name)})); }
  std::size_t field(std::size_t holder, std::size_t name, std::size_t signature) {
    return add('\x09' + shorts({holder, add('\x0c' + shorts({name, signature}))}));
  }
  [[nodiscard]] std::string bytes() const { return shorts({count_ + 1}) + entries_; }

 private:
  std::size_t add(const std::string& entry) {
    entries_ += entry;
    return ++count_;
  }

  std::string entries_;
  std::size_t count_ = 0;
};

// A method with no more than three words on its stack, or in its arguments.
std::string method(std::size_t access, std::size_t name, std::size_t signature, std::size_t code_attribute,
                   const std::string& instructions) {
  const std::string code = shorts({3, 3, 0, instructions.size()}) + instructions + shorts({0, 0});
  return shorts({access, name, signature, 1, code_attribute, 0, code.size()}) + code;
}

}  // namespace

std::string class_file(const std::string& name, const Shape& shape) {
  const std::uint64_t ints = shape.other.count / 4;
  const std::uint64_t primitives = ints + shape.other.count % 4;
  if (primitives + shape.pointers > kMostFields) fail("the trace has an instance with too many fields for a class");

  ConstantPool pool;
  const std::size_t self = pool.type(name);
  const std::size_t parent = pool.type("java/lang/Object");
  const std::size_t int_type = pool.text("I");
  const std::size_t byte_type = pool.text("B");
  const std::size_t pointer_type = pool.text("Ljava/lang/Object;");
  const std::size_t setter_type = pool.text(kSetterSignature);
  const std::size_t code_attribute = pool.text("Code");

  std::string fields;
  // aload_0, iload_1, aload_2, aastore, return
  std::string methods = method(kPublic | kStatic, pool.text(kElementSetter), pool.text(kElementSetterSignature),
                               code_attribute, "\x2a\x1b\x2c\x53\xb1");
  for (std::uint64_t i = 0; i < primitives; ++i) {
    fields += shorts({kPublic, pool.text("f" + std::to_string(i)), i < ints ? int_type : byte_type, 0});
  }
  for (std::uint32_t i = 0; i < shape.pointers; ++i) {
    const std::size_t field_name = pool.text(setter_name(i));
    // aload_0, aload_1, putfield, return
    const std::string code = "\x2a\x2b\xb5" + shorts({pool.field(self, field_name, pointer_type)}) + '\xb1';
    fields += shorts({kPublic, field_name, pointer_type, 0});
    methods += method(kPublic, field_name, setter_type, code_attribute, code);
  }
  constexpr std::size_t kJava5 = 49;
  return shorts({0xCAFE, 0xBABE, 0, kJava5}) + pool.bytes() +
         shorts({kPublic, self, parent, 0, primitives + shape.pointers}) + fields +
         shorts({shape.pointers + std::size_t{1}}) + methods + shorts({0});
}

}  // namespace gcsim::oracle

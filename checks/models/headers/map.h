// map, multimap, set and their unordered twins, as a linked list of entries.
//
// A map is followed while it is small and each comparison of keys is certain.
// From then on it remembers only its last lookup, so that asking twice gives
// one answer.
#pragma once

#include "array.h"
#include "utility.h"

namespace cuda_tidy {

struct map_link {
  map_link *next;
  /// Equal keys have equal numbers.
  long key;
};

template <class Entry> struct map_node : map_link {
  Entry entry;
};

template <class Entry> struct map_iterator {
  map_link *at;

  map_iterator() : at(nullptr) {}
  template <class From>
  map_iterator(const From &from) : at((map_link *)ct::address(from)) {}
  Entry &operator*() const { return static_cast<map_node<Entry> *>(at)->entry; }
  Entry *operator->() const { return __builtin_addressof(**this); }
  void operator++() { at = at->next; }
  map_link *operator++(int) { return ct::exchange(at, at->next); }
  template <class It> bool operator==(const It &other) const {
    return at == ct::address(other);
  }
  template <class It> bool operator!=(const It &other) const {
    return at != ct::address(other);
  }
  void *address() const { return at; }
};

/// All that does not depend on the types of the entries.
struct map_links {
  static constexpr int most_entries = 8;

  mutable map_link *head = nullptr;
  mutable size_t count = 0;
  /// Once the entries are lost: whether `last` is the answer for `last_key`.
  mutable bool remembers = false;
  mutable long last_key = 0;
  mutable map_link *last = nullptr;

  bool is_followed() const { return is_constant(count); }
  void lose_entries() const {
    ct::forget(&head);
    count = any<size_t>();
    remembers = false;
  }
  void remember(long key, map_link *answer) const {
    remembers = true;
    last_key = key;
    last = answer;
  }

  [[gnu::noinline]] map_link *lookup(long key) const {
    if (is_followed()) {
      if (map_link **found = place_of<most_entries>(&head, key, false))
        return *found;
      lose_entries();
    }
    if (!surely(remembers) || !surely(last_key == key))
      remember(key, any<map_link *>());
    return last;
  }
  [[gnu::noinline]] void link(map_link *node, bool is_sorted) {
    map_link **place = is_followed()
                           ? place_of<most_entries>(&head, node->key, is_sorted)
                           : nullptr;
    if (place) {
      node->next = *place;
      *place = node;
      ++count;
    } else {
      lose_entries();
      node->next = any<map_link *>();
      remember(node->key, node);
    }
  }
  [[gnu::noinline]] void unlink(map_link *node, bool has_unique_keys) {
    map_link **place = is_followed()
                           ? place_of<most_entries>(&head, node->key, false)
                           : nullptr;
    if (place && surely(*place == node)) {
      *place = node->next;
      --count;
    } else {
      bool was_last = surely(remembers) && surely(last == node);
      lose_entries();
      if (was_last && has_unique_keys)
        remember(last_key, nullptr);
    }
  }

private:
  /// The link to the key's entry, or to where that would go. Null if it is not
  /// certain. It recurs, because the analysis would not run a loop to its end.
  template <int Left>
  static map_link **place_of(map_link **at, long key, bool is_sorted) {
    map_link *node = *at;
    if (surely(!node))
      return at;
    if constexpr (Left == 0) {
      return nullptr;
    } else {
      if (!surely(node) || !is_constant(node->key == key))
        return nullptr;
      if (node->key == key || (is_sorted && surely(key < node->key)))
        return at;
      return place_of<Left - 1>(&node->next, key, is_sorted);
    }
  }
};

template <class Key, class Value, bool HasUniqueKeys, class Order = void>
struct map : map_links {
  using node = map_node<pair<Key, Value>>;

  map() {}
  template <class Pair> map(const initializer_list<Pair> &list) {
    for (size_t i = 0; i < list.size(); ++i)
      insert(list[i]);
  }
  map(const map &other) {
    ct::escape(other);
    lose_entries();
  }
  map(map &&other) { swap(other); }
  ~map() { clear(); }

  void operator=(map &&other) {
    clear();
    swap(other);
  }
  void swap(map &other) { ct::swap_bytes(*this, other); }
  void reserve(size_t);

  size_t size() const { return map_links::count; }
  bool empty() const { return !size(); }
  map_link *begin() const {
    // The order of these entries matters, and is not known.
    if (!is_same<Order, void> && !is_sorted() && surely(size() > 1))
      lose_entries();
    return head;
  }
  map_link *end() const { return nullptr; }
  map_link *cbegin() const { return begin(); }
  map_link *cend() const { return nullptr; }

  map_link *find(const Key &key) const { return lookup(number_of(key)); }
  bool contains(const Key &key) const { return find(key); }
  size_t count(const Key &key) const {
    return !find(key) ? 0 : HasUniqueKeys ? 1 : any<size_t>();
  }
  Value &at(const Key &key) const {
    map_link *found = find(key);
    if (surely(!found))
      __builtin_unreachable(); // It throws.
    return value_in(found);
  }

  Value &operator[](const Key &key) { return value_in(try_emplace(key).first); }
  template <class K, class... A>
  pair<map_link *, bool> try_emplace(K &&from, A &&...a) {
    const Key &key = from;
    long number = number_of(key);
    map_link *found = HasUniqueKeys ? lookup(number) : nullptr;
    if (surely(found))
      return {found, false};
    node *made = (node *)allocate_host(sizeof(node));
    made->key = number;
    ct::construct(__builtin_addressof(made->entry.first),
                  static_cast<K &&>(from));
    ct::construct(__builtin_addressof(made->entry.second),
                  static_cast<A &&>(a)...);
    // The key may have been there, with another value.
    if (!surely(!found))
      ct::forget(__builtin_addressof(made->entry.second));
    if (!HasUniqueKeys && !surely(!lookup(number)))
      lose_entries();
    link(made, is_sorted());
    return {made, !found};
  }
  template <class K, class V>
  when<is_constructible<Key, K>, pair<map_link *, bool>> emplace(K &&key,
                                                                 V &&value) {
    return try_emplace(Key(static_cast<K &&>(key)), static_cast<V &&>(value));
  }
  template <class Pair, class = decltype(any<Pair &>().second)>
  pair<map_link *, bool> insert(Pair &&both) {
    return emplace(static_cast<Pair &&>(both).first,
                   static_cast<Pair &&>(both).second);
  }
  template <class V>
  pair<map_link *, bool> insert_or_assign(const Key &key, V &&value) {
    map_link *found = find(key);
    if (surely(!found))
      return try_emplace(key, static_cast<V &&>(value));
    value_in(found) = static_cast<V &&>(value);
    return {found, !found};
  }

  template <class It>
  when<has_iterator_category<It> && !is_same<It, Key>, map_link *>
  erase(const It &place) {
    return remove((node *)ct::address(place));
  }
  size_t erase(const Key &key) {
    map_link *found = find(key);
    if (surely(!found))
      return 0;
    remove(static_cast<node *>(found));
    if (!HasUniqueKeys)
      lose_entries();
    return HasUniqueKeys ? found != nullptr : any<size_t>();
  }
  void clear() {
    if constexpr (has_destructor<Value>) {
      if (is_followed())
        for (map_link *each = head; each; each = each->next)
          value_in(each).~Value();
      else
        ct::hand_over(any<Value *>());
    }
    head = nullptr;
    map_links::count = 0;
    remembers = false;
  }

private:
  static Value &value_in(map_link *link) {
    return static_cast<node *>(link)->entry.second;
  }
  static bool is_sorted() {
    return is_integer<Key> &&
           ct::query((Order *)nullptr, "is_ascending", false);
  }
  static long number_of(const Key &key) {
    // Comparing or hashing it runs the project's code.
    if (ct::may_run_project_code(__builtin_addressof(key)))
      ct::escape(key);
    if constexpr (is_integer<Key> || is_pointer<Key>)
      return (long)key;
    else
      return ct::query(__builtin_addressof(key), "identity", any<long>());
  }
  map_link *remove(node *entry) {
    unlink(entry, HasUniqueKeys);
    ct::destroy(__builtin_addressof(entry->entry.second), 1);
    return entry->next;
  }
};

template <class T, class = void> constexpr bool has_characters = false;
template <class T>
constexpr bool has_characters<T, if_valid<typename T::traits_type>> = true;

template <class Key, class Order = void>
struct set : map<Key, bool, true, Order> {
  set() {}
  set(const initializer_list<Key> &list) {
    for (size_t i = 0; i < list.size(); ++i)
      insert(list[i]);
  }
  template <class K>
  when<is_constructible<Key, K>, pair<map_link *, bool>> insert(K &&key) {
    return this->emplace(static_cast<K &&>(key), true);
  }
};

} // namespace cuda_tidy

namespace cuda_tidy::models::std {

template <class Key> struct less {
  bool is_ascending() const { return true; }
};

template <class Key, class Value, class Order>
using map = ct::map<Key, Value, true, Order>;
template <class Key, class Value, class Order>
using multimap = ct::map<Key, Value, false, Order>;
template <class Key, class Value>
using unordered_map = ct::map<Key, Value, true>;
template <class Key, class Value>
using unordered_multimap = ct::map<Key, Value, false>;

// The destructors of keys do not run, so a set of owners has no model.
template <class Key, class Order>
using set =
    when<!has_destructor<Key> || has_characters<Key>, ct::set<Key, Order>>;
template <class Key> using unordered_set = set<Key, void>;

template <class Entry> using _Rb_tree_iterator = map_iterator<Entry>;
template <class Entry> using _Rb_tree_const_iterator = map_iterator<Entry>;

namespace __detail {
template <class Entry> using _Node_iterator = map_iterator<Entry>;
template <class Entry> using _Node_const_iterator = map_iterator<Entry>;
} // namespace __detail

} // namespace cuda_tidy::models::std

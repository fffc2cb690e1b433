<script setup>
const { name } = defineProps({ name: String });

function refuse() {
  throw new Error(`${name} cannot be removed`);
}
</script>

<template>
  <li>
    <span>{{ name }}</span>
    <button @click="refuse">Remove {{ name }}</button>
  </li>
</template>

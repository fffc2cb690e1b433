<script setup>
import Card from "./Card.vue";
import Row from "./cart/Row.vue";
</script>

<template>
  <main>
    <Card>
      <h1>Cart</h1>
    </Card>
    <ul>
      <Row name="Tea" />
      <Row name="Mug" />
    </ul>
    <p>Free returns</p>
    <p>Free delivery</p>
  </main>
</template>

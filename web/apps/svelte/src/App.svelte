<script>
  import Row from "./cart/Row.svelte";
</script>

<main>
  <h1>Cart</h1>
  <ul>
    {#each ["Tea", "Mug"] as name (name)}
      <Row {name} />
    {/each}
  </ul>
</main>
